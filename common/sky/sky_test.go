package sky

import (
	"testing"

	"github.com/cairn/cairn/internal/test/rendertest"
)

func TestLayout(t *testing.T) {
	rendertest.AssertLayout[pushConstants](t, GLSL.File("sky.frag"), "Sky")
}
