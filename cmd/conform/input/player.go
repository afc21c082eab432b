package input

import (
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"mcplint/lint/probe/probetest"
)

// Player is the command of a local server that plays a script: this program, with PlayCommand and the script.
const (
	Player      = "@ROOT@/player"
	PlayCommand = "play"
)

// LinkPlayer makes Player exist for an input that is unpacked at root.
func LinkPlayer(root string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	return os.Symlink(self, strings.Replace(Player, "@ROOT@", root, 1))
}

// Routes serves the input's HTTP endpoints: its scripted servers, and its http hooks at /reply/STATUS/FILE.
func Routes(root string) *http.ServeMux {
	project, routes := filepath.Join(root, "project"), http.NewServeMux()
	routes.Handle("/scripted/", probetest.Folder(project))
	routes.HandleFunc("POST /reply/{status}/{file}", func(w http.ResponseWriter, r *http.Request) {
		status, _ := strconv.Atoi(r.PathValue("status"))
		body, _ := os.ReadFile(filepath.Join(project, filepath.Base(r.PathValue("file"))))
		w.WriteHeader(status)
		_, _ = w.Write(body)
	})
	return routes
}
