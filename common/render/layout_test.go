package render

import (
	"os/exec"
	"testing"
	"testing/fstest"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/internal/test/rendertest"
)

func TestLayoutsMatchTheShaders(t *testing.T) {
	lighting, cull := GLSL.File("lighting.comp"), GLSL.File("cull.comp")
	rendertest.AssertLayout[cameraUniform](t, lighting, "Camera")
	rendertest.AssertLayout[lightUniform](t, lighting, "Lights")
	rendertest.AssertLayout[shadowUniform](t, lighting, "Shadows")
	rendertest.AssertLayout[struct{ LocalLights []gpuLight }](t, lighting, "LocalLights")
	rendertest.AssertLayout[struct{ Commands []DrawCommand }](t, cull, "Commands")
	rendertest.AssertLayout[struct{ Instances []Instance }](t, GLSL.File("mesh.vert"), "Instances")
	assert.EqualValues(t, instanceBytes, gpu.SizeOf[Instance]())
	rendertest.AssertLayout[struct {
		Clusters []struct {
			Count  uint32
			Lights [ClusterRoom]uint32
		}
	}](t, lighting, "Clusters")

	// The shader sees the volumes as one array of planes, and the batches after the header.
	type cullBlock struct {
		WorldToClip           mgl32.Mat4
		Volumes               [maxCullViews * len(Volume{}) * len(geom.Frustum{})]geom.Plane
		BatchCount, Occlusion uint32
		_                     [2]uint32
		Batches               []gpuBatch
	}
	rendertest.AssertLayout[cullBlock](t, cull, "Culling")
	var block cullBlock
	var header cullHeader
	assert.Equal(t,
		[]uintptr{unsafe.Offsetof(block.WorldToClip), unsafe.Offsetof(block.Volumes), unsafe.Offsetof(block.BatchCount), unsafe.Offsetof(block.Occlusion), unsafe.Offsetof(block.Batches)},
		[]uintptr{unsafe.Offsetof(header.WorldToClip), unsafe.Offsetof(header.Volumes), unsafe.Offsetof(header.BatchCount), unsafe.Offsetof(header.Occlusion), unsafe.Sizeof(header)})
}

// Only features include daylight.glsl, so the test brings a shader that reads it.
func TestTheDaylightLayoutMatchesItsInclude(t *testing.T) {
	if _, err := exec.LookPath("glslc"); err != nil {
		t.Skip("Compiling the test's shader needs glslc.")
	}
	const source = "#version 450\n#include \"daylight.glsl\"\nlayout(location = 0) out vec4 color;\nvoid main() { color = daylight.sky; }\n"
	folder := shader.NewFolder(fstest.MapFS{"shaders/day.frag": {Data: []byte(source)}}, GLSL)
	rendertest.AssertLayout[daylightUniform](t, folder.File("day.frag"), "Daylight")
}
