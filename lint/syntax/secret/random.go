package secret

import (
	"strings"

	"mcplint/lint/syntax/ascii"
)

// randomLength is the length from which a meaningless word counts as a key.
const randomLength = 20

// isProse recognises words, as opposed to a run with digits or with capitals inside.
func isProse(value string) bool {
	for i := range len(value) {
		if ascii.IsDigit(value[i]) || i > 0 && ascii.IsUpper(value[i]) && ascii.IsLower(value[i-1]) {
			return false
		}
	}
	return len(value) < 2*randomLength
}

func isLongNonWord(value string) bool { return len(value) >= randomLength && !isProse(value) }

// isGeneratedKey recognises a key of no known format: upper case, lower case and digits alternate in it more often than
// in any name. A hash does not count, since its letters are of one case.
func isGeneratedKey(word string) bool {
	return len(word) >= randomLength && transitions(word)*3 >= len(word) && hasAllCharacterClasses(word)
}

// isGeneratedPassword recognises a generated password. It may be shorter than a key, so it must alternate more often.
func isGeneratedPassword(word string) bool {
	const shortest = 8
	return len(word) >= shortest && transitions(word)*5 >= len(word)*3 && hasAllCharacterClasses(word)
}

// hasAllCharacterClasses reports whether a word has several numbers, and a fair share of each case.
func hasAllCharacterClasses(word string) bool {
	var upper, lower, numbers int
	for i := 1; i < len(word); i++ {
		switch c := word[i]; {
		case ascii.IsDigit(c) && ascii.IsLetter(word[i-1]):
			numbers++
		case ascii.IsUpper(c):
			upper++
		case ascii.IsLower(c):
			lower++
		}
	}
	return numbers >= 2 && min(upper, lower)*8 >= len(word)
}

// hasRun reports whether one of a text's runs of letters and digits passes the test.
func hasRun(text string, test func(run string) bool) bool {
	for run := range strings.FieldsFuncSeq(text, isPunctuation) {
		if test(run) {
			return true
		}
	}
	return false
}

// hasRandomPart reports whether a text holds a run of letters and digits that looks random.
func hasRandomPart(text string) bool { return hasRun(text, looksRandom) }

func looksRandom(run string) bool {
	const shortest, shortestHash = 6, 12
	if len(run) < shortest {
		return false
	}
	changes := transitions(run)
	changesOften := changes >= 3 && changes*3 >= len(run)
	isHash := len(run) >= shortestHash && ascii.Only(run, ascii.Hex)
	isLongAndMixed := len(run) >= randomLength && strings.ContainsAny(run, ascii.Digits) && changes*6 >= len(run)
	return changesOften || isHash || isLongAndMixed
}

// isMixed reports whether digits and letters, or the cases, change more than once within a run.
func isMixed(text string) bool {
	return hasRun(text, func(run string) bool { return transitions(run) > 1 && strings.ContainsAny(run, ascii.Digits) })
}

func hasLongNumber(text string) bool {
	return len(text) > len("65535") && ascii.Only(text, ascii.Digits)
}

// transitions counts where a digit meets a letter, or a capital follows a small letter.
func transitions(word string) (count int) {
	for i := 1; i < len(word); i++ {
		before, c := word[i-1], word[i]
		meets := ascii.IsDigit(c) && ascii.IsLetter(before) || ascii.IsLetter(c) && ascii.IsDigit(before)
		if meets || ascii.IsUpper(c) && ascii.IsLower(before) {
			count++
		}
	}
	return count
}

func isPunctuation(r rune) bool { return !ascii.IsAlphanumeric(r) }
