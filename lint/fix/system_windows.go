package fix

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/gofrs/flock"
)

func keepOwner(*os.File, string) {}

func hasHardLink(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var info syscall.ByHandleFileInformation
	return syscall.GetFileInformationByHandle(syscall.Handle(file.Fd()), &info) == nil && info.NumberOfLinks > 1
}

// lockOn locks a temporary file that stands for the folder, since Windows cannot lock a folder.
func lockOn(dir string) *flock.Flock {
	return flock.New(filepath.Join(os.TempDir(),
		fmt.Sprintf("mcplint-%.8x.lock", sha256.Sum256([]byte(strings.ToLower(dir))))))
}
