package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"
)

// On Linux a program's peak memory starts at that of the process that started it, and generating
// workloads makes this one large. So a new, small copy of this program, the stopwatch, times each run.
const stopwatchFlag = "-stopwatch"

// sample is one run of a command.
type sample struct {
	Wall time.Duration
	// Peak is the most resident memory, in bytes.
	Peak   int64
	Status int
}

// timeOnce runs argv under the stopwatch. Its output is dropped, but for what it wrote to standard error.
func timeOnce(ctx context.Context, dir string, env, argv []string) (s sample, stderr []byte, err error) {
	self, err := os.Executable()
	if err != nil {
		return s, nil, err
	}
	var messages bytes.Buffer
	stopwatch := exec.CommandContext(ctx, self, append([]string{stopwatchFlag}, argv...)...)
	stopwatch.Dir, stopwatch.Stderr = dir, &messages
	stopwatch.Env = append(stopwatch.Environ(), env...)
	output, err := stopwatch.Output()
	if err == nil {
		err = json.Unmarshal(output, &s)
	}
	return s, messages.Bytes(), err
}

// serveStopwatch acts as the stopwatch and exits, if this process was started as one. Otherwise it returns.
func serveStopwatch() {
	if len(os.Args) < 3 || os.Args[1] != stopwatchFlag {
		return
	}
	// Go probes the kernel when it starts its first process, which must not count.
	_ = exec.Command("true").Run()
	s, err := timeChild(os.Args[2:])
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(s)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func timeChild(argv []string) (sample, error) {
	child := exec.Command(argv[0], argv[1:]...)
	child.Stderr = os.Stderr
	start := time.Now()
	err := child.Run()
	wall := time.Since(start)
	if err != nil && !errors.As(err, new(*exec.ExitError)) {
		return sample{}, err
	}
	return sample{wall, peakMemory(child.ProcessState), child.ProcessState.ExitCode()}, nil
}
