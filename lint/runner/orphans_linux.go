package runner

import (
	"errors"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// adoptOrphans makes this process, instead of init, the parent of orphaned descendants. That lets it find those that
// left their process group. If the call fails, the group is still killed.
func adoptOrphans() { _ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

// endOrphans kills the adopted children, and repeats for the orphans that this creates.
func endOrphans() {
	for deadline := time.Now().Add(time.Second); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		orphans := adopted()
		if len(orphans) == 0 {
			return
		}
		for _, pid := range orphans {
			// Whatever survives is found again in the next round.
			_ = unix.Kill(pid, unix.SIGKILL)
			_, _ = unix.Wait4(pid, nil, unix.WNOHANG, nil)
		}
	}
}

// adopted lists the children of this process that are in another session, which only programs started by startTree can
// be.
func adopted() (pids []int) {
	// Usually there are no children, and this check is much faster than reading /proc.
	err := unix.Waitid(unix.P_ALL, 0, new(unix.Siginfo), unix.WEXITED|unix.WNOHANG|unix.WNOWAIT, nil)
	if errors.Is(err, unix.ECHILD) {
		return nil
	}
	self := strconv.Itoa(os.Getpid())
	ownSession, _ := unix.Getsid(0)
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if session, err := unix.Getsid(pid); err == nil && session != ownSession && parentOf(entry.Name()) == self {
			pids = append(pids, pid)
		}
	}
	return pids
}

// parentOf reads "PID (NAME) STATE PARENT ...", where NAME may hold anything.
func parentOf(pid string) string {
	data, _ := os.ReadFile("/proc/" + pid + "/stat")
	stat := string(data)
	if fields := strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:]); len(fields) > 1 {
		return fields[1]
	}
	return ""
}
