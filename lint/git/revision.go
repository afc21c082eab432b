package git

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

// ErrUnknownRevision is wrapped by the error of Base for a name that stands for no commit.
var ErrUnknownRevision = errors.New("unknown revision")

const shallowCloneHint = "this clone is shallow; run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`"

// Base returns the merge base of HEAD and a revision.
func (r Repository) Base(ctx context.Context, revision string) (string, error) {
	commit, err := r.run(ctx, "", "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	if errors.Is(err, errNone) {
		return "", fmt.Errorf("%w %q: %s", ErrUnknownRevision, revision, r.unknownRevisionHint(ctx, revision))
	}
	commit = strings.TrimSpace(commit)
	if err != nil || revision == "HEAD" {
		return commit, err
	}
	base, err := r.run(ctx, "", "merge-base", "--end-of-options", commit, "HEAD")
	switch {
	case errors.Is(err, errNone) && r.isShallow(ctx):
		return "", fmt.Errorf("no commit is known that %s and HEAD have in common: %s", revision, shallowCloneHint)
	case errors.Is(err, errNone):
		return "", fmt.Errorf("%s and HEAD have no commit in common; check it out into a folder, and name that",
			revision)
	}
	return strings.TrimSpace(base), err
}

func (r Repository) unknownRevisionHint(ctx context.Context, revision string) string {
	if revision == "HEAD" {
		return "there is no commit yet; make one, or name a folder to compare with"
	}
	if start, _, isRange := strings.Cut(revision, ".."); isRange {
		return "write only " + start + "; the other side is always the working tree"
	}
	if _, err := r.run(ctx, "", "rev-parse", "--verify", "--quiet", "refs/remotes/origin/"+revision); err == nil {
		return "write origin/" + revision
	}
	if r.isShallow(ctx) {
		return shallowCloneHint + "; a branch that it lacks also needs `git fetch origin NAME:NAME`"
	}
	return "name a commit, a branch or a folder; `git fetch` brings the branches of others"
}

func (r Repository) isShallow(ctx context.Context) bool {
	answer, _ := r.run(ctx, "", "rev-parse", "--is-shallow-repository") // it only chooses the advice
	return strings.TrimSpace(answer) == "true"
}
