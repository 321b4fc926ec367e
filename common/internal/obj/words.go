package obj

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// words is what remains to be read of a line.
type words []byte

// isBlank is also true of the end-of-file mark of DOS.
func isBlank(c byte) bool { return c <= ' ' && (c == ' ' || c >= '\t' && c <= '\r' || c == 0x1A) }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func trim(text []byte) []byte {
	for len(text) > 0 && isBlank(text[0]) {
		text = text[1:]
	}
	for len(text) > 0 && isBlank(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}

// next takes one word, which is empty at the end of the line or at a comment.
func (w *words) next() []byte {
	text, start := *w, 0
	for start < len(text) && isBlank(text[start]) {
		start++
	}
	end := start
	for ; end < len(text) && !isBlank(text[end]); end++ {
		// "1.#INF" is how old Windows programs print infinity, and no comment.
		if text[end] == '#' && (end == start || text[end-1] != '.') {
			break
		}
	}
	*w = text[end:]
	return text[start:end]
}

// text returns all that is left, spaces included, without a comment. Here only a #
// that stands alone starts one, since names such as "Paint #FF0000" are common.
func (w words) text() string { return cutAtHash(string(trim(w)), isBlank) }

// withoutRemark returns what a name would be if " #word" in it were a comment, as in
// "usemtl red #note". A # before a digit never is: 3ds Max writes "Material #25".
func withoutRemark(name string) string {
	return cutAtHash(name, func(next byte) bool { return !isDigit(next) })
}

// cutAtHash ends text at the first # that starts a word outside quotes, and a comment.
func cutAtHash(text string, isComment func(next byte) bool) string {
	quoted := false
	for i := range len(text) {
		quoted = quoted != (text[i] == '"')
		if text[i] != '#' || quoted {
			continue
		}
		alone := i+1 == len(text) || isBlank(text[i+1])
		if i == 0 && alone || i > 0 && isBlank(text[i-1]) && (alone || isComment(text[i+1])) {
			return string(trim([]byte(text[:i])))
		}
	}
	return text
}

// name returns all that is left as one name, without any quotes around it.
func (w words) name() string { return unquote(w.text()) }

func unquote(text string) string {
	if last := len(text) - 1; last > 0 && text[0] == text[last] && (text[0] == '"' || text[0] == '\'') {
		return text[1:last]
	}
	return text
}

// takeNumbers fills out from the line, and returns how many there were. A number
// that is not finite is read as 0, and gives [errNotFinite] once the rest are read.
func takeNumbers[T float32 | float64](w *words, out []T) (count int, fault error) {
	for ; count < len(out); count++ {
		word := w.next()
		if len(word) == 0 {
			break
		}
		value, err := parseNumber(word)
		if err != nil {
			if fault = err; !errors.Is(err, errNotFinite) {
				break
			}
		}
		out[count] = T(value)
	}
	return count, fault
}

// maxMagnitude keeps the product of any two numbers of a file within float32.
const maxMagnitude = 1e18

var errNotFinite = errors.New("is not a finite number")

func parseNumber(word []byte) (float64, error) {
	if value, ok := parseDecimal(word); ok {
		return value, nil
	}
	value, err := strconv.ParseFloat(string(word), 64)
	switch {
	case err == nil && math.Abs(value) <= maxMagnitude:
		return value, nil
	case errors.Is(err, strconv.ErrRange), err == nil && !math.IsNaN(value) && !math.IsInf(value, 0):
		return 0, fmt.Errorf("%s is larger than the limit of %g", quote(word), maxMagnitude)
	case err == nil, bytes.Contains(word, []byte(".#")), bytes.HasPrefix(bytes.TrimLeft(word, "+-"), []byte("nan")):
		return 0, fmt.Errorf("%s %w", quote(word), errNotFinite)
	case bytes.ContainsRune(word, ','):
		return 0, fmt.Errorf("%s is not a number: use a decimal point, and spaces between numbers", quote(word))
	}
	return 0, fmt.Errorf("%s is not a number", quote(word))
}

// maxDigits is as many as float64 holds exactly.
const maxDigits = 15

var powersOfTen = [maxDigits + 1]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// parseDecimal is a short cut for numbers like -12.345, of which a file mostly
// consists. Digits and power are both exact, so it gives what strconv would.
func parseDecimal(word []byte) (float64, bool) {
	sign := 1.0
	if len(word) > 0 && word[0] == '-' {
		sign, word = -1, word[1:]
	}
	var whole int64
	digits, point := 0, -1
	for _, c := range word {
		switch {
		case isDigit(c) && digits < maxDigits:
			whole, digits = whole*10+int64(c-'0'), digits+1
		case c == '.' && point < 0:
			point = digits
		default:
			return 0, false
		}
	}
	if point < 0 {
		point = digits
	}
	return sign * float64(whole) / powersOfTen[digits-point], digits > 0
}

// quote makes text from a file fit for a one-line message.
func quote[T string | []byte](text T) string {
	const most = 200 // bytes
	if len(text) > most {
		return quote(text[:most]) + "..."
	}
	// Doubled backslashes would disguise a Windows path.
	return strings.ReplaceAll(strconv.Quote(string(text)), `\\`, `\`)
}
