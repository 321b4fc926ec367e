package render_test

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/internal/test/enginetest"
	"github.com/cairn/cairn/internal/test/rendertest"
)

var (
	black, white     = mgl32.Vec3{}, mgl32.Vec3{1, 1, 1}
	red, green, blue = mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}
	origin, forward  = mgl32.Vec3{}, mgl32.Vec3{0, 0, -1}
)

// lab is an [enginetest.Lab] that several cases share, since building its pipelines takes longer than they do.
type lab struct {
	*enginetest.Lab
	width, height int
}

func newLab(t *testing.T, width, height int, features ...engine.Feature) *lab {
	t.Setenv("CAIRN_CACHE", t.TempDir())
	return &lab{enginetest.New(t, uint32(width), uint32(height), features...), width, height}
}

// run runs a case as a subtest, and then empties the scene and restores its settings.
func (l *lab) run(name string, test func(*testing.T, *lab)) {
	parent, camera, shadows := l.T.(*testing.T), l.Camera, l.Shadows
	parent.Run(name, func(t *testing.T) {
		l.T = t
		test(t, l)
	})
	l.T, l.Camera, l.Shadows, l.Debug = parent, camera, shadows, render.DebugOptions{}
	l.turnOff()
	l.Clear()
}

// turnOff turns off the named culling techniques, and turns on the others.
func (l *lab) turnOff(names ...string) {
	for _, name := range []string{"frustum", "occlusion", "clusters", "shadowcache"} {
		*l.Switch(name) = !slices.Contains(names, name)
	}
}

func (l *lab) aspect() float32 { return float32(l.width) / float32(l.height) }

// ray returns the ray through the centre of a pixel.
func (l *lab) ray(x, y int) geom.Ray {
	return l.Camera.Ray(mgl32.Vec2{(float32(x) + 0.5) / float32(l.width), (float32(y) + 0.5) / float32(l.height)}, l.aspect())
}

// expect draws a frame, and checks the linear colour of its middle pixel.
func (l *lab) expect(want mgl32.Vec3) {
	l.T.Helper()
	rendertest.AssertLight(l.T, want, l.Draw(0), l.width/2, l.height/2)
}

// counts waits for the latest frame, and returns what it drew.
func (l *lab) counts() gpu.Counts {
	require.NoError(l.T, l.Screen.Frames.Finish())
	return l.Screen.Frames.Counts()
}

// cube spawns a box of some size about a centre.
func (l *lab) cube(center, size mgl32.Vec3, style engine.Style) entity.ID {
	return l.Box(center.Sub(size.Mul(0.5)), center.Add(size.Mul(0.5)), style)
}

func glowing(color mgl32.Vec3) engine.Style {
	return engine.Style{Tint: black.Vec4(1), Glow: color}
}

// pose returns a transform that scales, turns by some degrees about an axis, and moves.
func pose(position, scale mgl32.Vec3, degrees float32, axis mgl32.Vec3) geom.Transform {
	return geom.Transform{Position: position, Scale: scale, Rotation: mgl32.QuatRotate(mgl32.DegToRad(degrees), axis)}
}

func scatter(r *rand.Rand, reach float32) mgl32.Vec3 {
	return mgl32.Vec3{2*r.Float32() - 1, 2*r.Float32() - 1, 2*r.Float32() - 1}.Mul(reach)
}

// quad describes a glTF file of a square with sides of 2 m that faces +Z. Its second UVs are all (0.75, 0.25).
type quad struct {
	material, pbr, sampler string       // JSON members, each followed by a comma
	image                  *image.NRGBA // texture 0
	tangents               bool
}

func (l *lab) quad(at geom.Transform, q quad) entity.ID {
	vertices, err := binary.Append(nil, binary.LittleEndian, [][14]float32{
		{-1, -1, 0, 0, 0, 1, 0, 1, 0.75, 0.25, 1, 0, 0, 1}, {1, -1, 0, 0, 0, 1, 1, 1, 0.75, 0.25, 1, 0, 0, 1},
		{-1, 1, 0, 0, 0, 1, 0, 0, 0.75, 0.25, 1, 0, 0, 1}, {1, 1, 0, 0, 0, 1, 1, 0, 0.75, 0.25, 1, 0, 0, 1},
	})
	require.NoError(l.T, err)
	var texture bytes.Buffer
	require.NoError(l.T, png.Encode(&texture, cmp.Or(q.image, picture.Solid(255, 255, 255))))
	tangents := ""
	if q.tangents {
		tangents = `"TANGENT": 4,`
	}
	file := fmt.Appendf(nil, `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
		"meshes": [{"primitives": [{"mode": 5, "material": 0, "attributes": {%s "POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2, "TEXCOORD_1": 3}}]}],
		"materials": [{%s "pbrMetallicRoughness": {%s "metallicFactor": 0}}],
		"textures": [{"source": 0, "sampler": 0}], "samplers": [{%s "magFilter": 9728}],
		"images": [{"uri": "data:image/png;base64,%s"}],
		"buffers": [{"byteLength": 224, "uri": "data:application/octet-stream;base64,%s"}],
		"bufferViews": [{"buffer": 0, "byteLength": 224, "byteStride": 56}],
		"accessors": [
			{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [-1, -1, 0], "max": [1, 1, 0]},
			{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "byteOffset": 12},
			{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC2", "byteOffset": 24},
			{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC2", "byteOffset": 32},
			{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC4", "byteOffset": 40}]}`,
		tangents, q.material, q.pbr, q.sampler, base64.StdEncoding.EncodeToString(texture.Bytes()), base64.StdEncoding.EncodeToString(vertices))
	return l.Spawn(entity.None, at, l.Model(l.WriteFile(".gltf", file)))
}

// square spawns the same square from an OBJ file, whose MTL lines give Blinn-Phong's numbers directly.
// The maps are written beside it as 0.png, 1.png and so on.
func (l *lab) square(at geom.Transform, mtl string, style engine.Style, maps ...*image.NRGBA) entity.ID {
	path := l.WriteFile(".obj", []byte("mtllib m.mtl\nusemtl m\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nf 1/1 2/1 3/1 4/1\n"))
	require.NoError(l.T, os.WriteFile(filepath.Join(filepath.Dir(path), "m.mtl"), []byte("newmtl m\n"+mtl+"\n"), 0o600))
	for i, pixels := range maps {
		require.NoError(l.T, picture.Save(filepath.Join(filepath.Dir(path), fmt.Sprint(i, ".png")), pixels))
	}
	return l.Spawn(entity.None, at, engine.With(engine.Model{File: l.Assets.File(path), Style: style}))
}

// readBack adds a pass that copies the graph's buffer of some name into a slice, as each frame finishes.
func readBack[T any](v *render.View, name string, into *[]T) {
	buffer := v.Graph.FindBuffer(name)
	v.AddPass(render.StageOverlay, "read "+name, buffer.CopiedFrom()).Record = func(frame *gpu.Frame) error {
		return frame.ReadBack(buffer.Buffer, buffer.Size/gpu.SizeOf[T]()*gpu.SizeOf[T](), func(data []byte, _ *gpu.Counts) {
			*into = append((*into)[:0], gpu.SliceOf[T](data)...)
		})
	}
}
