package discover_test

import (
	"testing"

	"mcplint/lint/discover"
	"mcplint/schema"
)

func TestOnWindowsTheProfileBeatsHOME(t *testing.T) {
	getenv := func(name string) string { return map[string]string{"HOME": "shell", "USERPROFILE": "profile"}[name] }
	if home := discover.Locate(getenv, schema.Windows).Home; home != "profile" {
		t.Errorf("on Windows the home folder is %s", home)
	}
	if home := discover.Locate(getenv, schema.Linux).Home; home != "shell" && schema.HostOS() != schema.Windows {
		t.Errorf("on Linux the home folder is %s", home)
	}
}
