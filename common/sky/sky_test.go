package sky

import (
	"testing"

	"github.com/cairn/cairn/internal/test/rendertest"
)

func TestLayout(t *testing.T) {
	rendertest.AssertLayout[pushConstants](t, shaders.File("sky.frag"), "Sky")
}
