package highlight

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"
)

func TestKinds(t *testing.T) {
	for _, test := range []struct{ file, code, want string }{
		{"a.go", "type T int // why\nfunc (t T) F() error { return max(t.int, 1.5, \"s\", nil) }",
			"k:type t:T t:int c:// why|k:func f:F t:error k:return f:max n:1.5 s:\"s\" n:nil"},
		{"a.go", "/* a\r\nb */ x\r\n//go:embed y", "c:/* a|c:b */|d://go:embed y"},
		{"a.frag", "#version 450\nlayout(set = 0) uniform sampler2DArrayShadow map;\nuint f() { return gl_X + 2u; }",
			"d:#version 450|k:layout n:0 k:uniform t:sampler2DArrayShadow|t:uint f:f k:return n:gl_X n:2u"},
		{"a.sh", "go run . -size 'a' # why\n./run.sh \\\n  more", "f:go t:-size s:'a' c:# why|f:./run.sh s:\\|"},
		{"go.mod", "module a", ""},
		{"LICENSE", "func", ""},
	} {
		var lines []string
		for _, line := range Lines(Language(test.file), test.code) {
			var marked []string
			for _, span := range line {
				if span.Kind != Plain {
					marked = append(marked, string(span.Kind)+":"+span.Text)
				}
			}
			lines = append(lines, strings.Join(marked, " "))
		}
		assert.Equal(t, test.want, strings.Join(lines, "|"), test.code)
	}
}

func TestNoTextIsLost(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"\n", "\r", " ", "\t", "/*", "*/", "//", "#", "\"", "'", "`", "\\", "(", "$", "é", "\ufeff", "func", "x", "1e", "<"})
	rapid.Check(t, func(t *rapid.T) {
		language := rapid.SampledFrom([]string{"go", "glsl", "sh", "json", "text"}).Draw(t, "language")
		code := strings.Join(rapid.SliceOf(pieces).Draw(t, "code"), "") + "\n"
		var joined strings.Builder
		for _, line := range Lines(language, code) {
			joined.WriteString(line.String() + "\n")
		}
		assert.Equal(t, strings.ReplaceAll(code, "\r\n", "\n"), joined.String())
	})
}
