package fingerprint_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/internal/base/fingerprint"
)

func TestFileAndBytesAgree(t *testing.T) {
	data := make([]byte, 300_000)
	data[200_000] = 1
	files := fstest.MapFS{"a": {Data: data}, "empty": {}}
	assert.Equal(t, fingerprint.Of(data), fingerprint.OfFile(files.Open("a")))
	assert.NotEqual(t, fingerprint.Of(data), fingerprint.Of(make([]byte, len(data))))
	assert.Zero(t, fingerprint.OfFile(files.Open("missing")))
	assert.NotZero(t, fingerprint.OfFile(files.Open("empty")))
}
