package glsl

import (
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func expand(t *testing.T, main, included string, defines ...string) *Source {
	t.Helper()
	source, err := Expand("a.frag", defines, func(name string) (Text, error) {
		text, ok := map[string]string{"a.frag": main, "b.glsl": included}[name]
		if !ok {
			return Text{}, fs.ErrNotExist
		}
		return Text{Path: "dir/" + name, Data: []byte(text)}, nil
	})
	require.NoError(t, err)
	return source
}

const withInclude = "#version 450\n#include \"b.glsl\"\nvoid main() {}\n"

func TestKeyCoversIncludesAndDefines(t *testing.T) {
	key := expand(t, withInclude, "int b;\n").Key()
	assert.NotEqual(t, key, expand(t, withInclude, "int c;\n").Key())
	assert.NotEqual(t, key, expand(t, withInclude, "int b;\n", "X").Key())
	assert.Equal(t, key, expand(t, withInclude, "\ufeffint b;\r\n").Key(), "as Windows saves it")
	assert.Equal(t, key, expand(t, withInclude, "#include \"b.glsl\"\nint b;").Key(), "each file once")
	assert.Equal(t, expand(t, withInclude, "", "X", "Y").Key(), expand(t, withInclude, "", "Y", "X").Key())
}

func TestErrorsNameTheLineThatWasWritten(t *testing.T) {
	_, err := expand(t, "#version 450\n#include \"b.glsl\"\n\nvoid main() { x = 1; }", "int a;\nint b;\nint c;", "X").Compile()
	require.ErrorContains(t, err, "dir/a.frag:4: error: 'x' : undeclared identifier")
	_, err = expand(t, withInclude, "int a;\nint int;").Compile()
	require.ErrorContains(t, err, "dir/b.glsl:2: error:")
	_, err = expand(t, "", "").Compile()
	require.ErrorContains(t, err, "dir/a.frag")
}

func TestVariants(t *testing.T) {
	assert.Equal(t, [][]string{nil, {"A"}, {"A", "B"}}, Variants([]byte("#pragma variant A\r\n#pragma variant A B\n")))
}
