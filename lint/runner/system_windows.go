package runner

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"

	"mcplint/lint/syntax/shell"
)

// tree is a job object, which Windows also ends if mcplint itself is killed.
type tree struct{ job windows.Handle }

// startTree starts the program suspended, so that it is in the job before it can start another.
func startTree(cmd *exec.Cmd) (*tree, error) {
	if shell.IsBatch(cmd.Path) {
		line, err := BatchLine(append([]string{cmd.Path}, cmd.Args[1:]...))
		if err != nil {
			return nil, err
		}
		viaCmd := ShellCommand(line)
		cmd.Path, cmd.Args, cmd.SysProcAttr = viaCmd.Path, viaCmd.Args, viaCmd.SysProcAttr
	}
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	t := &tree{job}
	cmd.SysProcAttr = cmp.Or(cmd.SysProcAttr, &syscall.SysProcAttr{})
	cmd.SysProcAttr.CreationFlags = windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP
	if err = cmd.Start(); err == nil {
		if err = t.admit(uint32(cmd.Process.Pid)); err != nil {
			err = errors.Join(err, cmd.Process.Kill(), cmd.Wait())
		}
	}
	if err != nil {
		t.release()
		return nil, err
	}
	return t, nil
}

// admit puts a suspended process in the job and lets it run.
func (t *tree) admit(pid uint32) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err := windows.SetInformationJobObject(t.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return err
	}
	const access = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_SUSPEND_RESUME
	handle, err := windows.OpenProcess(access, false, pid)
	if err != nil {
		return err
	}
	defer func() { _ = windows.CloseHandle(handle) }()
	if err := windows.AssignProcessToJobObject(t.job, handle); err != nil {
		return err
	}
	status, _, _ := windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess").Call(uintptr(handle))
	if status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

// terminate is kill, because Windows has no gentler signal for a whole tree.
func (t *tree) terminate() { t.kill() }

// kill may fail: release then ends the job.
func (t *tree) kill() { _ = windows.TerminateJobObject(t.job, 1) }

func (t *tree) release() { _ = windows.CloseHandle(t.job) }

// ShellCommand passes the line as it is, because cmd.exe does not follow the usual rules for quotes.
func ShellCommand(line string) *exec.Cmd {
	cmd := exec.Command(cmp.Or(os.Getenv("ComSpec"), "cmd.exe"))
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /s /c "` + line + `"`}
	return cmd
}

func newStream(isInput bool) (ours, theirs *os.File, err error) {
	reader, writer, err := os.Pipe()
	if isInput {
		return writer, reader, err
	}
	return reader, writer, err
}
