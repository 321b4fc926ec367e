package material

import (
	"testing"

	"github.com/cairn/cairn/internal/test/rendertest"
)

func TestLayout(t *testing.T) {
	rendertest.AssertLayout[uniform](t, GLSL.File("check.frag"), "Material")
}
