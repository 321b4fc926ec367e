package patch

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

type files = map[string]string

// text makes a file with one line for each word.
func text(words string) string { return strings.Join(strings.Fields(words), "\n") + "\n" }

func TestApplyUndoesMake(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var before, after string
		for i := range rapid.IntRange(1, 40).Draw(t, "lines") {
			line := fmt.Sprintf("line %d\n", i) + rapid.SampledFrom([]string{"", "", "}\n", "\n"}).Draw(t, "filler")
			before += line
			after += rapid.SampledFrom([]string{line, line, line, "", "new " + line, "added\n" + line}).Draw(t, "edit")
		}
		old, edited := files{"a.go": before, "gone.go": "x\n"}, files{"a.go": after + "end\n", "sub/new.go": "y\n\nz\n"}
		made, err := Make(old, edited)
		require.NoError(t, err)
		got, err := Apply(made, old)
		require.NoError(t, err, made)
		require.Equal(t, edited, got, made)
		require.Equal(t, before, old["a.go"], "the input is not changed")
	})
}

func TestAPatchOutlivesUnrelatedEdits(t *testing.T) {
	made, err := Make(files{"f": text("a b c old d e f g")}, files{"f": text("a b c bug d e extra f g")})
	require.NoError(t, err)
	for source, want := range map[string]string{
		"x y z a b c old d e f g":      "x y z a b c bug d e extra f g",
		"a B c old D e f G":            "a B c bug D e extra f G",
		"a b c new old new d e f g":    "a b c new bug new d e extra f g",
		"old 1 2 3 4 5 b c old d e f":  "old 1 2 3 4 5 b c bug d e extra f",
		"a b c old d e between f g":    "a b c bug d e extra between f g",
		"a b c old d 1 2 3 4 5 6 e f ": "a b c bug d 1 2 3 4 5 6 e extra f",
	} {
		got, err := Apply(made, files{"f": text(source)})
		require.NoError(t, err, source)
		assert.Equal(t, text(want), got["f"], source)
	}

	got, err := Apply("A note.\r\n--- a/f\t2026\r\n+++ b/f\r\n@@ -9,2 +9 @@\r\n\r\n-A  int\r\n B int\r\n", files{"f": "\nA      int\nB      int\n"})
	require.NoError(t, err)
	assert.Equal(t, "\nB      int\n", got["f"], "as diff -u writes it, and with other spacing")
}

func TestRefusals(t *testing.T) {
	const head = "--- a/f\n+++ b/f\n@@\n"
	source := files{"f": text("a x b 1 2 3 4 5 6 a x b")}
	for patch, want := range map[string]string{
		head + " a\n-y\n":                   "5: f no longer has these lines",
		head + " p\n-3\n q\n":               "5: f no longer has these lines",
		head + " a\n-x\n b\n":               "5: f has these lines in more than one place",
		head + "what\n":                     "4: this is no line of a unified diff",
		"--- a/g\n+++ b/g\n":                "1: there is no g",
		"--- /dev/null\n+++ b/f\n":          "1: f is there already",
		"--- /dev/null\n+++ b/../outside\n": "1: want a path within the step, as in a/main.go",
		"":                                  "1: the patch changes nothing",
	} {
		_, err := Apply(patch, source)
		assert.EqualError(t, err, want, patch)
	}
}
