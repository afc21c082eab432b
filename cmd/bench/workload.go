package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// kind is a way to generate a repository of any size.
type kind struct {
	name string
	// unit is what the size counts.
	unit  string
	write func(r *repository, size int)
	// fixable says that --fix --unsafe has work to do.
	fixable bool
}

var (
	typical  = &kind{name: "typical", unit: "skills", write: writeSkills}
	skills   = &kind{name: "skills", unit: "skills", write: writeSkills}
	monorepo = &kind{name: "monorepo", unit: "files", write: writeMonorepo}
	rules    = &kind{name: "rules", unit: "allow rules", write: writeRules}
	imports  = &kind{name: "imports", unit: "files", write: writeImports}
	names    = &kind{name: "names", unit: "misspelt pairs", write: writeMisspeltNames}
	oneLine  = &kind{name: "one-line", unit: "servers", write: writeOneLine, fixable: true}
	fixes    = &kind{name: "fixes", unit: "hooks", write: writeManyFixes, fixable: true}
	faulty   = &kind{name: "faulty", unit: "skills", write: writeFaulty, fixable: true}
	scripts  = &kind{name: "scripts", unit: "hook scripts", write: writeScripts}
	clients  = &kind{name: "clients", unit: "servers each", write: writeClients}
	guarded  = &kind{name: "guarded", unit: "expected calls", write: writeGuarded}
	changed  = &kind{name: "changed", unit: "skills and rules", write: writeChanged}
	kinds    = []*kind{
		typical, skills, monorepo, rules, scripts, imports, names, oneLine, fixes, faulty, clients, guarded, changed,
	}
)

func kindNames() (all []string) {
	for _, k := range kinds {
		all = append(all, k.name)
	}
	return all
}

// input is a repository that can be generated.
type input struct {
	kind *kind
	size int
}

// workload is a repository on disk.
type workload struct {
	label, dir string
	// fixable is false for a folder that was not generated.
	fixable bool
	// files and findings are mcplint's counts, which show that it did the work.
	files, findings int
}

func (b *bench) wants(k *kind) bool { return slices.Contains(b.only, k.name) }

func (b *bench) scaled(in input) input {
	return input{in.kind, max(1, int(float64(in.size)*b.scale))}
}

// prepareAll returns those of the inputs that are wanted, and the folders of the command line.
func (b *bench) prepareAll(ctx context.Context, inputs []input) ([]workload, error) {
	var all []workload
	for _, in := range inputs {
		if !b.wants(in.kind) {
			continue
		}
		w, err := b.prepare(ctx, b.scaled(in))
		if err != nil {
			return nil, err
		}
		all = append(all, w)
	}
	for _, folder := range b.folders {
		w := workload{label: filepath.Clean(folder), dir: folder}
		if err := b.count(ctx, &w); err != nil {
			return nil, err
		}
		all = append(all, w)
	}
	return all, nil
}

// prepare generates an input, unless an earlier table did.
func (b *bench) prepare(ctx context.Context, in input) (workload, error) {
	w := workload{
		label:   fmt.Sprintf("%s (%d %s)", in.kind.name, in.size, in.kind.unit),
		dir:     filepath.Join(cmp.Or(b.keep, b.scratch), fmt.Sprintf("%s-%d-seed%d", in.kind.name, in.size, b.seed)),
		fixable: in.kind.fixable,
	}
	if at := slices.IndexFunc(b.workloads, func(made workload) bool { return made.dir == w.dir }); at >= 0 {
		return b.workloads[at], nil
	}
	if _, err := os.Lstat(w.dir); err == nil {
		return w, fmt.Errorf("%s exists; remove it, or time it as a FOLDER", w.dir)
	}
	fmt.Fprintln(b.progress, "generating", w.label)
	if err := generate(w.dir, in, b.seed); err != nil {
		return w, err
	}
	err := b.count(ctx, &w)
	b.workloads = append(b.workloads, w)
	return w, err
}

func (b *bench) count(ctx context.Context, w *workload) error {
	lint := exec.CommandContext(ctx, b.binary, "--format", "json", "--fail-on", "never", "./...")
	lint.Dir = w.dir
	output, err := lint.Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%w\n%.2000s", err, failure.Stderr)
	}
	var result struct {
		Files    int
		Findings []struct{}
	}
	if err == nil {
		err = json.Unmarshal(output, &result)
	}
	if err != nil {
		return fmt.Errorf("linting %s: %w", w.label, err)
	}
	w.files, w.findings = result.Files, len(result.Findings)
	return nil
}
