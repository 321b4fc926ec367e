package steptest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each line of flags.txt has a step, and the flags and values that scripts may rely on from there on.
func TestEveryReleasedFlagIsKept(t *testing.T) {
	eachStep(t, 1, func(t *testing.T, step string) {
		var names, values []string
		for line := range strings.Lines(textOf(t, "testdata/flags.txt")) {
			words := strings.Fields(line)
			if words[0] > step {
				break
			}
			for _, word := range words[1:] {
				if strings.Contains(word, "=") {
					values = append(values, word)
				} else {
					names = append(names, word)
				}
			}
		}
		p := start(t, step, nil, append(values, "-h")...) // a value that is refused would end it before the help
		require.Zero(t, p.exitCode(), p.said())
		for _, name := range names {
			assert.Regexp(t, `(?m)^  `+name+`\b`, p.said())
		}
	})
}
