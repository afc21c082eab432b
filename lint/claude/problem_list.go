package claude

import (
	"slices"

	"mcplint/lint/claude/permission"
	"mcplint/schema"
)

// IgnoredParts lists what Claude ignores in a file that loads. Servers and single handlers are left out, since they
// carry their own problems. The file must not be a summary.
func IgnoredParts(f *File) (problems []*Problem) {
	if f.Settings != nil {
		problems = slices.DeleteFunc(slices.Clone(f.Settings.Problems), func(problem *Problem) bool {
			tolerated := problem.Lost == schema.LosesNothing && problem.Part != nil
			return tolerated || f.Settings.Ignores(problem.Node) == nil || f.Hooks.Misplaces(problem.Node)
		})
	}
	for _, list := range permission.Lists {
		for _, rule := range f.Permissions.In(list) {
			if skipped := rule.Problem(); skipped != nil {
				problems = append(problems, skipped)
			}
		}
	}
	if f.Front != nil {
		problems = append(problems, f.Front.Problems()...)
	}
	if f.Hooks != nil {
		for _, problem := range f.Hooks.Problems {
			if problem.Lost > schema.LosesHandler && !schema.IsCommentKey(problem.Node.Key) {
				problems = append(problems, problem)
			}
		}
	}
	slices.SortStableFunc(problems, func(a, b *Problem) int { return a.Span.Start - b.Span.Start })
	return problems
}
