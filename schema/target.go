package schema

import (
	"cmp"
	"fmt"
	"runtime"
	"strings"
)

// OS is a system that Claude runs on.
type OS string

// The systems that --os accepts.
const (
	Linux   OS = "linux"
	MacOS   OS = "macos"
	Windows OS = "windows"
)

// ParseOS reads the name of a system.
func ParseOS(name string) (OS, error) {
	switch system := OS(strings.ToLower(name)); system {
	case Linux, MacOS, Windows:
		return system, nil
	case "darwin":
		return MacOS, nil
	}
	return "", fmt.Errorf("%q is not one of linux, macos and windows", name)
}

// HostOS is the system that mcplint runs on. Other Unix systems count as Linux.
func HostOS() OS {
	system, _ := ParseOS(runtime.GOOS)
	return cmp.Or(system, Linux)
}

// IgnoresCase reports whether the system's usual file system finds a name in any case.
func (o OS) IgnoresCase() bool { return o != Linux }

// Target is the installation of Claude that a configuration is checked for.
type Target struct {
	// Pinned is the release that the user asked for; zero means Latest.
	Pinned Version
	OS     OS
	// Tools, Keys and Servers are names that the user vouches for, beyond the tables.
	Tools, Keys, Servers []string
}

// Version is the release to check for.
func (t *Target) Version() Version { return cmp.Or(t.Pinned, Latest) }

// Has reports whether the target has what came with the release since.
func (t *Target) Has(since Version) bool { return t.Version().Compare(since) >= 0 }
