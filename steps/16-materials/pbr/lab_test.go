package pbr

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io/fs"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/hdr"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/internal/test/enginetest"
)

const side, middle = 65, 65 * 65 / 2 // pixels

var white, gold = mgl32.Vec3{1, 1, 1}, mgl32.Vec3{1, 0.77, 0.34}

// finish is a glTF material.
type finish struct {
	color               mgl32.Vec3
	metallic, roughness float32
	blended             bool // A blended material is drawn by the forward pass, even with an alpha of 1.
}

type lab struct {
	*enginetest.Lab
	settings *Settings
}

func newLab(t *testing.T, width, height uint32, earlier ...engine.Feature) *lab {
	l := enginetest.New(t, width, height, append(earlier, Feature())...)
	return &lab{l, enginetest.Find[*Settings](l)}
}

// run starts a case with an empty, dark scene. The cases share a lab, since its pipelines take most of the time.
func (l *lab) run(t *testing.T, name string, test func(t *testing.T)) {
	l.Clear()
	l.Backdrop, *l.settings, *l.Switch("pbr") = render.Backdrop{}, Settings{Intensity: 1}, true
	t.Run(name, test)
}

// ball returns the mesh of a ball of radius 1, with some finish.
func (l *lab) ball(f finish) engine.MeshRendererData {
	// This takes the built-in chart apart, and gives its first ball another material.
	glb, err := fs.ReadFile(courtyard.Files(), courtyard.Spheres)
	require.NoError(l.T, err)
	const header, chunkHeader = 20, 8
	end := header + binary.LittleEndian.Uint32(glb[12:])
	var document map[string]json.RawMessage
	require.NoError(l.T, json.Unmarshal(glb[header:end], &document))
	var meshes []json.RawMessage
	require.NoError(l.T, json.Unmarshal(document["meshes"], &meshes))
	buffer, mode := glb[end+chunkHeader:], map[bool]string{false: "OPAQUE", true: "BLEND"}[f.blended]
	document["buffers"] = fmt.Appendf(nil, `[{"byteLength": %d, "uri": "data:application/octet-stream;base64,%s"}]`, len(buffer), base64.StdEncoding.EncodeToString(buffer))
	document["meshes"], document["nodes"], document["scenes"] = fmt.Appendf(nil, "[%s]", meshes[0]), []byte(`[{"mesh": 0}]`), []byte(`[{"nodes": [0]}]`)
	document["materials"] = fmt.Appendf(nil, `[{"name": "m", "alphaMode": %q, "pbrMetallicRoughness": {"baseColorFactor": [%g, %g, %g, 1], "metallicFactor": %g, "roughnessFactor": %g}}]`,
		mode, f.color[0], f.color[1], f.color[2], f.metallic, f.roughness)
	text, err := json.Marshal(document)
	require.NoError(l.T, err)

	data, file := l.Kinds.MeshRenderer.Initial(), l.file(".gltf", text)
	data.Mesh, data.Material.Base = asset.Ref{File: file, Key: "ball/m"}, asset.Ref{File: file, Key: "m"}
	return data
}

// plate returns a unit cube with some finish.
func (l *lab) plate(f finish) engine.MeshRendererData {
	data := l.ball(f)
	data.Mesh = l.Kinds.MeshRenderer.Initial().Mesh
	return data
}

func (l *lab) file(extension string, data []byte) asset.ID {
	return l.Assets.Library.Resolve(l.WriteFile(extension, data))
}

// picture draws one mesh at the origin, from some way along +Z.
func (l *lab) picture(data engine.MeshRendererData) []mgl32.Vec3 {
	return l.pictureFrom(mgl32.Vec3{0, 0, 2.2}, mgl32.Vec3{}, data)
}

func (l *lab) pictureFrom(eye, at mgl32.Vec3, data engine.MeshRendererData) []mgl32.Vec3 {
	data.CastsShadow = false
	defer l.Remove(l.Spawn(entity.None, geom.Identity(), l.Mesh(data)))
	return l.Look(eye, at)
}

// settle draws until a gradual change has reached every level of the cube.
func (l *lab) settle() {
	for range 2 * cubeLevels {
		l.Draw(0)
	}
}

// light spawns a white directional light of intensity 1.
func (l *lab) light(toLight mgl32.Vec3, ambient float32) entity.ID {
	light := render.DirectionalLight{LightColor: render.White(1)}
	light.Ambient = ambient
	return l.Spawn(entity.None, geom.Facing(mgl32.Vec3{}, toLight.Mul(-1)), engine.With(light))
}

func uniformPanorama(color mgl32.Vec3) []byte {
	return hdr.Encode(16, 8, func(int, int) mgl32.Vec3 { return color })
}

// useStudio lights the lab with the built-in panorama, and returns that.
func (l *lab) useStudio() *hdr.Image {
	l.settings.File = l.Assets.Library.Resolve(asset.BuiltinPrefix + courtyard.Studio)
	data, err := fs.ReadFile(courtyard.Files(), courtyard.Studio)
	require.NoError(l.T, err)
	img, err := hdr.Decode(courtyard.Studio, data)
	require.NoError(l.T, err)
	return img
}

func total(color mgl32.Vec3) float32 { return color[0] + color[1] + color[2] }

// meanError returns the sum of the differences of all channels of all pixels, as a fraction of the sum of those wanted.
func meanError(want, got []mgl32.Vec3) float32 {
	var difference, sum float32
	for i := range want {
		for channel := range 3 {
			difference += mgl32.Abs(got[i][channel] - want[i][channel])
		}
		sum += total(want[i])
	}
	return difference / sum
}
