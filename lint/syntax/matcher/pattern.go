package matcher

import (
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dlclark/regexp2"
	"github.com/dlclark/regexp2/syntax"
)

// A pattern can backtrack for ever, so each match and all the slow matches of a file together have a limit.
const (
	maxPatternLength = 4 << 10
	matchTimeout     = 100 * time.Millisecond
	slowMatch        = time.Millisecond
	totalBudget      = 500 * time.Millisecond
)

// Budget counts the time that slow matches have taken. The zero value is a fresh one.
type Budget struct{ spent atomic.Int64 }

// pattern is a regular expression that is compiled when it is first needed.
type pattern struct {
	text   string
	budget *Budget
	// whole is the pattern that this one is a part of, or nil.
	whole *pattern
	// costly marks a pattern that exceeds a limit, and unsupported one that the library refuses but JavaScript may not.
	costly, unsupported atomic.Bool

	once     sync.Once
	compiled *regexp2.Regexp
	err      error
}

func (p *pattern) giveUp() {
	for ; p != nil; p = p.whole {
		p.costly.Store(true)
	}
}

func (p *pattern) undecided() bool { return p.costly.Load() || p.unsupported.Load() }

func (p *pattern) compile() error {
	p.once.Do(func() {
		if len(p.text) > maxPatternLength {
			p.giveUp()
			return
		}
		translated, err := translate(p.text)
		p.err = err
		if err != nil {
			return
		}
		p.compiled, err = regexp2.Compile(translated, regexp2.ECMAScript)
		if failure, invalid := errors.AsType[*syntax.Error](err); invalid {
			p.recordCompileError(failure.Code)
		} else if err == nil && canBacktrackFar(p.text) {
			// A timeout starts the library's clock, which a plain pattern can do without.
			p.compiled.MatchTimeout = matchTimeout
		}
	})
	return p.err
}

// recordCompileError records a compile error of the library, but only if JavaScript is known to report it too.
func (p *pattern) recordCompileError(code syntax.ErrorCode) {
	switch code {
	case syntax.ErrReversedCharRange:
		p.err = errors.New("a range in [ ] is out of order")
	case syntax.ErrInvalidRepeatSize:
		p.err = errors.New("the numbers in { } are out of order")
	default:
		p.unsupported.Store(true)
	}
}

// canBacktrackFar reports whether a pattern has enough quantifiers and groups to need a timeout.
func canBacktrackFar(text string) bool {
	const harmless = 2
	choices := 0
	for _, c := range []byte(text) {
		if strings.IndexByte("*+?{(", c) >= 0 {
			choices++
		}
	}
	return choices > harmless || choices > 1 && strings.Contains(text, "(") || strings.Contains(text, "{")
}

func (p *pattern) matches(subject string) bool {
	if p.compile() != nil || p.undecided() {
		return false
	}
	if p.compiled.MatchTimeout != matchTimeout {
		matched, _ := p.compiled.MatchString(subject) // the only error is a timeout
		return matched
	}
	if time.Duration(p.budget.spent.Load()) > totalBudget {
		p.giveUp()
		return false
	}
	start := time.Now()
	matched, err := p.compiled.MatchString(subject)
	if took := time.Since(start); took > slowMatch {
		p.budget.spent.Add(int64(took))
	}
	if err != nil {
		p.giveUp()
	}
	return matched
}
