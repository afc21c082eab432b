package input

import (
	"os"
	"strings"
)

// Player is the command of a local server that plays a script: this program, with PlayCommand and the script.
const (
	Player      = "@ROOT@/player"
	PlayCommand = "play"
)

// LinkPlayer makes Player exist for an input that was unpacked at root.
func LinkPlayer(root string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	return os.Symlink(self, strings.Replace(Player, "@ROOT@", root, 1))
}
