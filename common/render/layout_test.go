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
	commands := GLSL.File("commands.comp")
	rendertest.AssertLayout[struct{ Commands []DrawCommand }](t, commands, "Commands")
	rendertest.AssertLayout[struct{ Batches []gpuBatch }](t, cull, "Batches")
	rendertest.AssertLayout[struct{ Draws []gpuDraw }](t, commands, "Draws")
	rendertest.AssertLayout[struct{ Counters []counter }](t, commands, "Counters")
	rendertest.AssertLayout[struct{ Groups []drawRange }](t, commands, "Groups")
	rendertest.AssertLayout[struct{ Totals []total }](t, commands, "Totals")
	rendertest.AssertLayout[struct{ Instances []Instance }](t, GLSL.File("mesh.vert"), "Instances")
	assert.EqualValues(t, instanceBytes, gpu.SizeOf[Instance]())
	rendertest.AssertLayout[struct {
		Clusters []struct {
			Count  uint32
			Lights [ClusterRoom]uint32
		}
	}](t, lighting, "Clusters")

	// The shader sees a volume as one array of planes, and the views after the header.
	type view struct {
		Planes  [len(Volume{}) * len(geom.Frustum{})]geom.Plane
		Lens    Lens
		ToTiles [2]mgl32.Vec4
		Tiles   tileMask

		ToClip            mgl32.Mat4
		Light             mgl32.Vec4
		BulbRadius, Range float32
		Unused0, Unused1  uint32

		Filters, Slot, FirstGroup, GroupCount uint32
	}
	type cullBlock struct {
		WorldToClip                                 mgl32.Mat4
		SlotCount, DrawCount, GroupCount, Occlusion uint32
		Views                                       []view
	}
	rendertest.AssertLayout[cullBlock](t, cull, "Culling")
	assert.Equal(t, unsafe.Offsetof(cullBlock{}.Views), unsafe.Sizeof(cullHeader{}))
	assert.Equal(t, []uintptr{unsafe.Offsetof(view{}.Lens), unsafe.Offsetof(view{}.Tiles), unsafe.Sizeof(view{})},
		[]uintptr{unsafe.Offsetof(gpuView{}.Lens), unsafe.Offsetof(gpuView{}.Tiles), unsafe.Sizeof(gpuView{})})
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
