//go:build !unix

package fix

import "os"

// keepOwner has nothing to do where a new file inherits its folder's access rules.
func keepOwner(*os.File, string) {}
