package blackbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"mcplint/cmd/conform/input"
	"mcplint/schema"
)

func mountNamespace() (string, error) { return os.Readlink("/proc/self/ns/mnt") }

// mountManaged mounts the inputs' managed folder where Claude Code looks for it, in this process's mount namespace
// only. A read-only overlay supplies the mount point, so nothing is written to the machine's /etc.
func (s *scratch) mountManaged(ctx context.Context, work job) error {
	if !slices.ContainsFunc(work.Inputs, input.Input.HasManaged) {
		return nil
	}
	if own, err := mountNamespace(); err != nil || work.Mounts == "" || own == work.Mounts {
		return errors.Join(errors.New("not in a mount namespace of its own"), err)
	}
	target := schema.ManagedFolder(schema.Linux)
	etc := filepath.Dir(target)
	layer, managed := filepath.Join(s.root, "etc"), filepath.Join(s.root, input.ManagedFolder)
	err := errors.Join(os.MkdirAll(filepath.Join(layer, filepath.Base(target)), 0o777), os.MkdirAll(managed, 0o777))
	if err != nil {
		return err
	}
	for _, args := range [][]string{
		{"--make-rprivate", "/"},
		{"-t", "overlay", "-o", "lowerdir=" + layer + ":" + etc, "overlay", etc},
		{"--bind", managed, target},
	} {
		if out, err := exec.CommandContext(ctx, "mount", args...).CombinedOutput(); err != nil {
			return fmt.Errorf("mount %v: %w: %s", args, err, out)
		}
	}
	return nil
}
