package sky

import (
	"testing"

	"github.com/cairn/cairn/internal/rendertest"
)

func TestLayout(t *testing.T) {
	rendertest.AssertLayout[pushConstants](t, shaders.File("sky.frag"), "Sky")
}
