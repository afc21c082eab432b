package probe_test

import (
	"encoding/hex"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/windows"
)

// childrenFile lists the fake server's own process and its child.
const childrenFile = "children"

func leaveChildren(fault string) {
	child := exec.Command(os.Args[0], serveArgument, hex.EncodeToString([]byte("floods stderr")))
	if child.Start() == nil {
		_ = os.WriteFile(append(os.Args[3:], childrenFile)[0], fmt.Appendln(nil, os.Getpid(), child.Process.Pid), 0o600)
	}
	if strings.HasPrefix(fault, "silent") {
		time.Sleep(time.Minute)
	}
}

func expectEnded(t *testing.T, list string) {
	t.Helper()
	data, err := os.ReadFile(list)
	if err != nil {
		t.Fatal(err)
	}
	for text := range strings.FieldsSeq(string(data)) {
		pid, _ := strconv.Atoi(text)
		if handle, err := windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(pid)); err == nil {
			if event, _ := windows.WaitForSingleObject(handle, 1000); event != windows.WAIT_OBJECT_0 {
				t.Errorf("process %d is left", pid)
			}
			_ = windows.CloseHandle(handle)
		}
	}
}
