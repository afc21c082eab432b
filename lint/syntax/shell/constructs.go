package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Construct is a set of the constructs that a line may use besides simple commands, lists, pipelines, if and while.
type Construct uint16

// The constructs.
const (
	Subshell        Construct = 1 << iota // ( )
	Background                            // &
	Loop                                  // for
	Block                                 // { }, (( )), case or a function
	UnquotedHeredoc                       // a here-document whose end marker is not quoted
	BraceExpansion                        // {a,b}
	DollarQuotes                          // $'\n'
)

// Constructs finds the forms that the line uses. Few callers need them, so it parses the line again.
func (l *Line) Constructs() (found Construct) {
	if l.Err != nil {
		return 0
	}
	file, err := ParseScript(withoutDottedNames(l.Text))
	if err != nil {
		return 0
	}
	for node := range syntax.Preorder(file) {
		found |= constructOf(node)
	}
	return found
}

func constructOf(node syntax.Node) Construct {
	switch node := node.(type) {
	case *syntax.Subshell:
		return Subshell
	case *syntax.ForClause:
		return Loop
	case *syntax.Block, *syntax.ArithmCmd, *syntax.CaseClause, *syntax.FuncDecl:
		return Block
	case *syntax.Stmt:
		if node.Background {
			return Background
		}
	case *syntax.Redirect:
		marker := node.Word.Lit()
		if (node.Op == syntax.Hdoc || node.Op == syntax.DashHdoc) && marker != "" && !strings.Contains(marker, `\`) {
			return UnquotedHeredoc
		}
	case *syntax.SglQuoted:
		if node.Dollar {
			return DollarQuotes
		}
	case *syntax.CallExpr:
		for _, word := range node.Args {
			if expandsBraces(*word) {
				return BraceExpansion
			}
		}
	}
	return 0
}

// expandsBraces takes a copy, because SplitBraces rewrites the word.
func expandsBraces(word syntax.Word) bool {
	syntax.SplitBraces(&word)
	for _, part := range word.Parts {
		if _, expands := part.(*syntax.BraceExp); expands {
			return true
		}
	}
	return false
}
