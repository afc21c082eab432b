// Package schema holds what Claude knows, by release: keys, events, tools, variables and limits.
// Its tables are static data, so they cost nothing at start-up. A row that several tables share stays so only
// if its lists and pointers are variables of their own.
package schema

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// Version is a release of Claude Code. The zero value means that no bound is known.
type Version struct{ Major, Minor, Patch uint16 }

// Latest is the release that the tables follow.
var Latest = Version{2, 1, 358}

// ParseVersion reads a release such as "2.1.240".
func ParseVersion(text string) (Version, error) {
	var numbers [3]uint16
	parts := strings.Split(strings.TrimPrefix(text, "v"), ".")
	valid := len(parts) == len(numbers)
	for i := 0; valid && i < len(parts); i++ {
		number, err := strconv.ParseUint(parts[i], 10, 16)
		numbers[i], valid = uint16(number), err == nil
	}
	if !valid {
		return Version{}, fmt.Errorf("%q is not a Claude Code release such as %s", text, Latest)
	}
	return Version{numbers[0], numbers[1], numbers[2]}, nil
}

// Compare orders releases from old to new.
func (v Version) Compare(other Version) int {
	return cmp.Or(cmp.Compare(v.Major, other.Major), cmp.Compare(v.Minor, other.Minor),
		cmp.Compare(v.Patch, other.Patch))
}

// IsZero reports whether v stands for no bound.
func (v Version) IsZero() bool { return v == Version{} }

func (v Version) String() string { return fmt.Sprintf("%d.%d.%d", v.Major, v.Minor, v.Patch) }
