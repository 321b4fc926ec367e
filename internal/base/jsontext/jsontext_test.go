package jsontext

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestErrorsGiveThePlace(t *testing.T) {
	for text, message := range map[string]string{
		"[1,\r\n 2\r\n 3]":       `3:2: expected ',' or ']', found '3'`,
		`["ü", NaN]`:             `1:7: expected a value, found 'N'`,
		"{\n// why\n}":           `2:1: JSON does not allow comments`,
		`{"a": 1, "\u0061": 2}`:  `1:10: "a" appears twice`,
		`"C:\maps"`:              `1:4: unknown escape; a backslash is written \\`,
		"\"K\xfcche\"":           `1:3: the text is not UTF-8; save the file in that encoding`,
		"\"open\n":               `1:6: expected a closing quote, found '\n'`,
		`1.`:                     `1:3: expected a digit, but the file ends`,
		`{} {}`:                  `1:4: expected the end of the file, found '{'`,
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
