package lint

import (
	"strings"

	"mcplint/lint/config"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/secret"
)

// IgnoreTarget is what an entry in .mcplint.yaml says to silence this finding and no other, wherever its value moves
// within a list. Either part may be "". Neither holds a secret.
func (f *Finding) IgnoreTarget() (pointer, value string) {
	return secret.Mask(anyIndexPointer(f.Node())), f.faultyValue()
}

func (f *Finding) ignoredBy() *config.Ignore {
	settings := f.File.Root.Config
	if !settings.HasIgnores(f.Rule.Name, f.Path()) {
		return nil
	}
	node := f.Node()
	pointer, value := f.IgnoreTarget()
	values := []string{value}
	if node != nil {
		values = append(values, node.Text)
	}
	return settings.Ignored(f.Rule.Name, f.Path(), []string{node.Pointer(), pointer}, values)
}

// faultyValue is the text at the finding's place. A list or an object has none unless it is an item, which has no key.
func (f *Finding) faultyValue() string {
	node := f.Node()
	isScalar := !node.IsContainer()
	switch {
	case f.Span.IsZero():
		return ""
	case node == nil:
		return normalized(secret.Culprit(f.Source, f.Span))
	case isScalar && len(secret.InCulprit(f.Source, node.Span)) == 0 && f.Span != node.KeySpan:
		return node.Text
	case isScalar:
		return secret.Scalar(node)
	}
	if _, inList := node.Keys(); inList {
		return secret.JSON(node)
	}
	return ""
}

// anyIndexPointer is the node's JSON pointer with config.AnyIndex for each place in a list.
func anyIndexPointer(node *doc.Node) string {
	switch {
	case node == nil || node.Parent == nil:
		return ""
	case node.IsMember():
		own := node.Pointer()
		return anyIndexPointer(node.Parent) + own[strings.LastIndexByte(own, '/'):]
	}
	return anyIndexPointer(node.Parent) + "/" + config.AnyIndex
}
