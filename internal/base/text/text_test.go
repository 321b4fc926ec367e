package text_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/internal/base/text"
)

func TestDecode(t *testing.T) {
	for data, want := range map[string]string{
		"":                        "",
		"a":                       "a",
		"aü":                      "aü",
		"\ufeffaü":                "aü",
		"\xff\xfea\x00\xfc\x00":   "aü",
		"\xfe\xff\x00a\x00\xfc":   "aü",
		"\xff\xfea\x00\xfc\x00\n": "aü",
		"a\xfc":                   "a\xfc",
	} {
		got, err := text.Decode([]byte(data))
		require.NoError(t, err)
		assert.Equal(t, want, string(got), "%q", data)
	}
}

func TestOtherEncodingsAreRefused(t *testing.T) {
	for _, data := range []string{"a\x00b\x00", "\x00a\x00b", "\xff\xfe\x00\x00a\x00\x00\x00", "\x00\x00\xfe\xff\x00\x00\x00a"} {
		_, err := text.Decode([]byte(data))
		assert.ErrorIs(t, err, text.ErrEncoding, "%q", data)
	}
}
