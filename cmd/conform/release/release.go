// Package release installs packages through npm, above all the releases of Claude Code.
package release

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"mcplint/schema"
)

const (
	claudeCode = "@anthropic-ai/claude-code"
	agentSDK   = "@anthropic-ai/claude-agent-sdk"
	sdkSeries  = "0.3"
)

// Newest stands for the last release that npm serves.
const Newest = "latest"

// Store is the folder that keeps what was installed and what it answered.
type Store string

// Published lists the releases that npm serves, oldest first.
func Published(ctx context.Context) ([]schema.Version, error) {
	out, err := npm(ctx, "view", claudeCode, "versions", "--json")
	if err != nil {
		return nil, err
	}
	var names []string
	if err := json.Unmarshal(out, &names); err != nil {
		return nil, fmt.Errorf("npm's list of releases: %w", err)
	}
	var versions []schema.Version
	for _, name := range names {
		if version, err := schema.ParseVersion(name); err == nil {
			versions = append(versions, version)
		}
	}
	if len(versions) == 0 {
		return nil, errors.New("npm lists no release of " + claudeCode)
	}
	slices.SortFunc(versions, schema.Version.Compare)
	return versions, nil
}

// Resolve reads a release's number, or Newest.
func Resolve(ctx context.Context, name string) (schema.Version, error) {
	if name != Newest {
		return schema.ParseVersion(name)
	}
	versions, err := Published(ctx)
	if err != nil {
		return schema.Version{}, err
	}
	return versions[len(versions)-1], nil
}

// Claude installs a release if need be, and returns the command that starts it.
func (s Store) Claude(ctx context.Context, version schema.Version) ([]string, error) {
	dir := s.folder(version)
	if err := install(ctx, dir, claudeCode+"@"+version.String()); err != nil {
		return nil, err
	}
	modules := filepath.Join(dir, "node_modules", claudeCode)
	if native, _ := filepath.Glob(modules + "-linux-*/claude"); len(native) > 0 {
		return native[:1], nil
	}
	return []string{"node", filepath.Join(modules, "cli.js")}, nil
}

// Remove deletes an installed release, which takes about 300 MB.
func (s Store) Remove(version schema.Version) error { return os.RemoveAll(s.folder(version)) }

// SDK installs the Agent SDK that is built on a release, for its type declarations, and returns its folder.
// The two share the last part of their numbers.
func (s Store) SDK(ctx context.Context, version schema.Version) (string, error) {
	return s.Package(ctx, agentSDK, fmt.Sprintf("%s.%d", sdkSeries, version.Patch), "--omit=optional", "--omit=peer")
}

// Package installs another package if need be, and returns its folder.
func (s Store) Package(ctx context.Context, name, version string, flags ...string) (string, error) {
	dir := filepath.Join(string(s), "packages", filepath.Base(name)+"-"+version)
	return filepath.Join(dir, "node_modules", name), install(ctx, dir, name+"@"+version, flags...)
}

func (s Store) folder(version schema.Version) string {
	return filepath.Join(string(s), "releases", version.String())
}

// install makes dir appear whole or not at all. It leaves nothing in npm's cache, which a bisection would swell.
func install(ctx context.Context, dir, spec string, flags ...string) error {
	if _, err := os.Stat(dir); err == nil {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o777); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(dir), "partial-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	prefix := filepath.Join(scratch, "prefix")
	args := []string{
		"install", "--ignore-scripts", "--no-audit", "--cache", filepath.Join(scratch, "cache"),
		"--prefix", prefix, spec,
	}
	if _, err := npm(ctx, append(args, flags...)...); err != nil {
		return err
	}
	if err := os.Rename(prefix, dir); !errors.Is(err, os.ErrExist) {
		return err
	}
	return nil
}

func npm(ctx context.Context, args ...string) ([]byte, error) {
	out, err := exec.CommandContext(ctx, "npm", args...).Output()
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		return nil, fmt.Errorf("npm %s: %w\n%s", args[0], err, exit.Stderr)
	}
	return out, err
}
