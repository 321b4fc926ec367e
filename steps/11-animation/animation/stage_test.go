package animation

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/anim"
	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/internal/test/enginetest"
)

// armFile is a flat arm that faces +Z: two bones of a metre, 0.4 m wide, bound along +X. Its
// shoulder's parent is turned a quarter, so at rest it points up from the origin. The mesh's
// own node is far away, and must be ignored. Each further copy has a skin of its own, 4 m to the right.
//
// In one second, "bend" turns the elbow a quarter anticlockwise, "twist" turns the whole arm an eighth
// about Y, and "swell" morphs the forearm to three times its width.
func armFile(alpha string, copies int) []byte {
	var buffer []byte
	var accessors, views, nodes, skins, bends []string
	add := func(kind string, width int, values ...float32) {
		views = append(views, fmt.Sprintf(`{"buffer": 0, "byteOffset": %d, "byteLength": %d}`, len(buffer), 4*len(values)))
		accessors = append(accessors, fmt.Sprintf(`{"bufferView": %d, "componentType": 5126, "type": %q, "count": %d}`, len(accessors), kind, len(values)/width))
		buffer, _ = binary.Append(buffer, binary.LittleEndian, values)
	}
	var positions, joints, weights, swelling []float32
	for bone := range 2 {
		for _, corner := range []mgl32.Vec2{{0, -0.2}, {1, -0.2}, {1, 0.2}, {0, -0.2}, {1, 0.2}, {0, 0.2}} {
			b := float32(bone)
			positions, swelling = append(positions, b+corner[0], corner[1], 0), append(swelling, 0, 2*b*corner[1], 0)
			joints, weights = append(joints, 0, b, b, 0), append(weights, 0, 0.3, 0.2, 0) // they do not add up to 1
		}
	}
	first, second := mgl32.Ident4(), mgl32.Translate3D(-1, 0, 0)
	add("VEC3", 3, positions...)
	add("VEC4", 4, joints...)
	add("VEC4", 4, weights...)
	add("VEC3", 3, swelling...)
	add("MAT4", 16, append(first[:], second[:]...)...)
	add("SCALAR", 1, 0, 1)
	add("VEC4", 4, 0, 0, 0, 1, 0, 0, math.Sqrt2/2, math.Sqrt2/2)
	add("VEC4", 4, 0, 0, 0, 1, geom.Sin(math.Pi/8), 0, 0, geom.Cos(math.Pi/8))
	for i := range copies {
		nodes = append(nodes, fmt.Sprintf(`{"mesh": 0, "skin": %d, "translation": [100, 0, 0]},
			{"translation": [%d, 0, 0], "rotation": [0, 0, 0.70710678, 0.70710678], "children": [%d]},
			{"name": "shoulder", "children": [%d]}, {"name": "elbow", "translation": [1, 0, 0]}`, i, 4*i, 4*i+2, 4*i+3))
		skins = append(skins, fmt.Sprintf(`{"joints": [%d, %d], "inverseBindMatrices": 4}`, 4*i+2, 4*i+3))
		bends = append(bends, fmt.Sprintf(`{"sampler": 0, "target": {"node": %d, "path": "rotation"}}`, 4*i+3))
	}
	list := func(items []string) string { return "[" + strings.Join(items, ",") + "]" }
	return fmt.Appendf(nil, `{"asset": {"version": "2.0"}, "nodes": %s, "skins": %s, "accessors": %s, "bufferViews": %s,
		"buffers": [{"byteLength": %d, "uri": "data:application/octet-stream;base64,%s"}],
		"materials": [{"alphaMode": %q, "pbrMetallicRoughness": {"metallicFactor": 0}}],
		"meshes": [{"primitives": [{"material": 0, "attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}, "targets": [{"POSITION": 3}]}]}],
		"animations": [{"name": "bend", "samplers": [{"input": 5, "output": 6}], "channels": %s},
			{"name": "twist", "samplers": [{"input": 5, "output": 7}], "channels": [{"sampler": 0, "target": {"node": 2, "path": "rotation"}}]},
			{"name": "swell", "samplers": [{"input": 5, "output": 5}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}]}]}`,
		list(nodes), list(skins), list(accessors), list(views), len(buffer), base64.StdEncoding.EncodeToString(buffer), alpha, list(bends))
}

const stageSide = 64 // pixels

// stage has a camera 5 m in front of a resting arm's elbow.
type stage struct {
	*enginetest.Lab
	t      *testing.T
	player *player
	shot   *image.NRGBA
}

func newStage(t *testing.T, more ...engine.Feature) *stage {
	lab := enginetest.NewWith(t, stageSide, stageSide, engine.Config{
		Features: append(more, Feature()), Options: engine.Options{HotReload: true, DebugView: "albedo"},
		Builtin: fstest.MapFS{
			"OPAQUE.gltf": {Data: armFile("OPAQUE", 1)}, "MASK.gltf": {Data: armFile("MASK", 1)}, "BLEND.gltf": {Data: armFile("BLEND", 1)},
			"hundred.gltf": {Data: armFile("OPAQUE", 100)},
			"wall.obj":     {Data: []byte("v -9 -9 -1\nv 9 -9 -1\nv 9 9 -1\nv -9 9 -1\nf 1 2 3 4\n")},
		},
	})
	lab.Camera.Position, lab.Shadows.Distance = mgl32.Vec3{0, 1, 5}, 10
	return &stage{Lab: lab, t: t, player: enginetest.Find[anim.Player](lab).(*player)}
}

func (s *stage) place(name string, at geom.Transform) entity.ID {
	if !filepath.IsAbs(name) {
		name = asset.BuiltinPrefix + name
	}
	id := s.Spawn(entity.None, at, s.Model(name))
	s.Load()
	return id
}

// hold pauses a figure at a time in a clip, with no cross-fade.
func (s *stage) hold(id entity.ID, clip string, seconds float32) {
	s.player.animators.Get(id).Playback = anim.Playback{Clip: clip, Time: seconds, Speed: 1, Paused: true}
}

func (s *stage) update() { s.Step(0) }

func (s *stage) draw() *image.NRGBA {
	s.shot = s.Draw(0)
	return s.shot
}

// at reports whether anything was drawn at a place in the plane z = 0, and whether a click there picks anything.
func (s *stage) at(x, y float32) (drawn, picked bool) {
	point, _ := geom.Project(s.Camera.Projection(1).Mul4(s.Camera.View()), mgl32.Vec3{x, y, 0})
	id, _ := s.Index.Pick(s.Camera.Ray(point.Vec2(), 1))
	return s.shot.NRGBAAt(int(point.X()*stageSide), int(point.Y()*stageSide)).G > 128, id != entity.None
}

// expect checks that there is some of an arm at one place, and none at another, to the eye and to a click.
func (s *stage) expect(some, none mgl32.Vec2, why string) {
	s.t.Helper()
	for place, want := range map[mgl32.Vec2]bool{some: true, none: false} {
		if drawn, picked := s.at(place.Elem()); drawn != want || picked != want {
			s.t.Errorf("%s. At %v, drawn is %v and picked is %v; both should be %v.", why, place, drawn, picked, want)
		}
	}
}
