// Package blackbox runs the real Claude Code and writes down what it does. Claude Code gets a scratch home,
// an empty environment and a network of its own, which holds only a stand-in for the model's API.
package blackbox

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"slices"

	"mcplint/cmd/conform/input"
)

// Subcommand is the argument with which this program must call Serve.
const Subcommand = "sandboxed"

// job is what the process inside the network namespace is to do.
type job struct {
	Program []string
	Inputs  []input.Input
	// Args, if set, run the program once on the single input, instead of starting a session.
	Args []string
	// Mounts identifies the parent's mount namespace, so that the child can verify that it has its own.
	Mounts string
}

type answer struct {
	Facts  []input.Facts
	Output string
}

// Observe gives the facts of each input of a batch, from one session.
func Observe(ctx context.Context, claude []string, batch []input.Input) ([]input.Facts, error) {
	got, err := submit(ctx, job{Program: claude, Inputs: batch})
	return got.Facts, err
}

// Run runs a program in an input's project. It returns what that printed, without the scratch folder in its paths.
func Run(ctx context.Context, program []string, in input.Input, args ...string) (string, error) {
	got, err := submit(ctx, job{Program: program, Inputs: []input.Input{in}, Args: args})
	return got.Output, err
}

func submit(ctx context.Context, work job) (got answer, err error) {
	if work.Mounts, err = mountNamespace(); err != nil {
		return got, err
	}
	child, err := Unshared(ctx, []string{"--mount"}, Subcommand)
	if err != nil {
		return got, err
	}
	var stderr bytes.Buffer
	child.Stdin, child.Stderr = bytes.NewBufferString(input.JSON(work)), &stderr
	out, err := child.Output()
	if err != nil {
		return got, fmt.Errorf("sandbox: %w: %s", err, bytes.TrimSpace(stderr.Bytes()))
	}
	return got, json.Unmarshal(out, &got)
}

// Unshared prepares a run of this program in a network namespace of its own, with more flags for unshare.
func Unshared(ctx context.Context, flags []string, args ...string) (*exec.Cmd, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	flags = append([]string{"--net"}, flags...)
	if os.Geteuid() != 0 {
		flags = append(flags, "--map-root-user")
	}
	return exec.CommandContext(ctx, "unshare", slices.Concat(flags, []string{self}, args)...), nil
}

// Serve does one job inside the namespace.
func Serve(ctx context.Context, stdin io.Reader, stdout io.Writer) error {
	var work job
	if err := json.NewDecoder(stdin).Decode(&work); err != nil {
		return err
	}
	if err := RaiseLoopback(ctx); err != nil {
		return err
	}
	place, err := newScratch(work.Program)
	if err != nil {
		return err
	}
	defer os.RemoveAll(place.root)
	if err := place.mountManaged(ctx, work); err != nil {
		return err
	}
	got, err := place.do(ctx, work)
	if err != nil {
		return err
	}
	return json.NewEncoder(stdout).Encode(got)
}

// RaiseLoopback brings up the loopback interface. It fails if any interface is up already, which means that this is not
// a new namespace.
func RaiseLoopback(ctx context.Context) error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	if slices.ContainsFunc(interfaces, func(i net.Interface) bool { return i.Flags&net.FlagUp != 0 }) {
		return errors.New("not in a network namespace of its own")
	}
	return exec.CommandContext(ctx, "ip", "link", "set", "lo", "up").Run()
}
