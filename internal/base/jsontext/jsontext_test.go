package jsontext

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestErrorsGiveThePlace(t *testing.T) {
	for text, message := range map[string]string{
		"[1,\r\n 2\r\n 3]":       `3:2: invalid character '3' after array element (expecting ',' or ']')`,
		`["ü", NaN]`:             `1:7: invalid character 'N' at start of value`,
		"{\n// why\n}":           `2:1: JSON does not allow comments`,
		`{} /* why */`:           `1:4: JSON does not allow comments`,
		`{"a": 1 , }`:            `1:9: JSON does not allow a comma before '}'`,
		`{"a": 1, b: 2}`:         `1:10: expected a name in double quotes`,
		`{"a": 1, "\u0061": 2}`:  `1:10: "a" appears twice`,
		`"C:\maps"`:              "1:4: invalid escape sequence `\\m` in string; a backslash is written \\\\",
		"\"\ufffdK\xfcche\"":     `1:4: the text is not UTF-8; save the file in that encoding`,
		"\ufeff\"K\xfcche\"":     `1:3: the text is not UTF-8; save the file in that encoding`,
		"\"open\n":               `1:6: invalid character '\n' in string (expecting non-control character)`,
		" ":                      `1:2: expected a value, but the file ends`,
		`[1.`:                    `1:4: the file ends too soon`,
		`{} {}`:                  `1:4: there is more text after the end of the JSON`,
		strings.Repeat("[", 1e6): `1:202: values are nested more than 200 deep`,
	} {
		_, err := Parse([]byte(text))
		assert.EqualError(t, err, message)
	}
}

func TestByteOrderMarks(t *testing.T) {
	for _, text := range []string{"\ufeff\"ü\"", "\xff\xfe\"\x00\xfc\x00\"\x00", "\xfe\xff\x00\"\x00\xfc\x00\""} {
		v, err := Parse([]byte(text))
		require.NoError(t, err)
		assert.Equal(t, `"ü"`, v.Source())
	}
}

func TestDamagedUnicodeStillOpens(t *testing.T) {
	for name, test := range map[string]struct{ file, want string }{
		"half a pair in an escape":        {`"\ud83d!"`, "\ufffd!"},
		"half a pair in UTF-16":           {"\xff\xfe\"\x00\x3d\xd8!\x00\"\x00", "\ufffd!"},
		"a one-byte newline after UTF-16": {"\xff\xfe\"\x00!\x00\"\x00\n", "!"},
	} {
		v, err := Parse([]byte(test.file))
		require.NoError(t, err, name)
		text, err := v.Text()
		require.NoError(t, err, name)
		assert.Equal(t, test.want, text, name)
	}
}

func TestNumbersKeepTheirSpelling(t *testing.T) {
	spellings := []string{"1.50", "-0", "1E+2", "1e400", "12345678901234567890123"}
	v, err := Parse([]byte("[ " + strings.Join(spellings, " ,\n") + " ]"))
	require.NoError(t, err)
	var got []string
	for item := range v.Items() {
		got = append(got, item.Source())
	}
	assert.Equal(t, spellings, got)
}

// Saved files are kept in version control, so their spelling must not change.
func TestTheWritersSpellingIsFrozen(t *testing.T) {
	var w Writer
	w.Object(Indented)
	w.Name("text")
	w.String("\b\t\n\f\r\x01\"\\t<ü\u2028\xff")
	w.Name("numbers")
	w.Array(OneLine)
	for _, f := range []float64{0.1, 1e-7, 1e16, math.Copysign(0, -1)} {
		w.Float(f, 32)
	}
	w.End()
	w.Name("empty")
	w.Array(Indented)
	w.End()
	w.End()
	assert.Equal(t, `{
  "text": "\u0008\u0009\n\u000c\u000d\u0001\"\\t<ü`+"\u2028\ufffd"+`",
  "numbers": [0.1, 1e-07, 1e+16, 0],
  "empty": []
}
`, string(w.Bytes()))
}

func TestSyntaxAgreesWithTheStandardLibrary(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"[", "]", "{", "}", `"a":`, `"`, `\`, `u00e4`, ",", " ", "0", "1", "-", ".", "e", "null", "true"})
	rapid.Check(t, func(t *rapid.T) {
		for _, parts := range rapid.SliceOfN(rapid.SliceOfN(pieces, 1, 6), 50, 50).Draw(t, "texts") {
			text := []byte(strings.Join(parts, ""))
			if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), "twice") {
				require.Equal(t, json.Valid(text), err == nil, "%s", text)
			}
		}
	})
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name, number := rapid.String().Draw(t, "name"), rapid.Float32().Draw(t, "number")
		var w Writer
		w.Object(Indented)
		w.Name(name)
		w.Float(float64(number), 32)
		w.End()
		var standard map[string]float32
		require.NoError(t, json.Unmarshal(w.Bytes(), &standard))
		require.Equal(t, map[string]float32{name: number}, standard)
		v, err := Parse(w.Bytes())
		require.NoError(t, err)
		read, err := v.Member(name).Float(32)
		require.NoError(t, err)
		require.Equal(t, number, float32(read))
	})
}
