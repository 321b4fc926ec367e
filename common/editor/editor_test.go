package editor

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/notice"
)

var middle = mgl32.Vec2{width / 2, height / 2}

func TestTheGizmoUnderATurnedAndMirroredParent(t *testing.T) {
	r := newRig(t)
	parent := r.spawn(entity.None, "parent", geom.Transform{Rotation: fromEuler(mgl32.Vec3{30, 50, 110}), Scale: mgl32.Vec3{2, -2, 2}})
	child := r.spawn(parent, "child", geom.Identity())
	r.Document.Select(child)
	start := r.world.Matrix(child)
	undo := func() {
		r.press(input.KeyZ, input.Control)
		assert.Equal(t, geom.Identity(), r.world.Local(child))
		assert.False(t, r.Document.Dirty(), "one drag is one step")
	}

	arm := r.at("gizmo/y")
	r.drag(arm)
	assert.False(t, r.Document.Dirty(), "a click is no drag")
	up := []mgl32.Vec2{arm, arm.Add(mgl32.Vec2{5, -40}), arm.Add(mgl32.Vec2{9, -72})}
	r.drag(up...)
	const metres = 72.0 / height * 2 * 10 * 0.57735 // at a distance of 10, by the tangent of 30 degrees
	requireNear(t, mgl32.Translate3D(0, metres, 0).Mul4(start), r.world.Matrix(child))
	undo()

	r.press(input.KeyN, 0)
	r.drag(up...)
	requireNear(t, mgl32.Translate3D(0, 1.25, 0).Mul4(start), r.world.Matrix(child))
	undo()

	r.press(input.KeyR, 0)
	const ring = 1.2 * gizmoPoints * 0.7071
	r.drag(middle.Add(mgl32.Vec2{ring, -ring}), middle.Add(mgl32.Vec2{0, -100}), middle.Add(mgl32.Vec2{-ring, -ring}))
	requireNear(t, mgl32.HomogRotate3DZ(mgl32.DegToRad(90)).Mul4(start), r.world.Matrix(child))
	undo()

	r.press(input.KeyB, 0)
	r.drag(middle, middle.Add(mgl32.Vec2{50, 0}), middle.Add(mgl32.Vec2{100, 0}))
	requireNear(t, start.Mul4(mgl32.Scale3D(2, 2, 2)), r.world.Matrix(child))
	undo()

	r.Camera.Yaw = 180
	_, shown := r.find("gizmo/y")
	assert.False(t, shown, "behind the camera")
}

func TestEachClickGoesOneLevelDown(t *testing.T) {
	r := newRig(t)
	root := r.spawn(entity.None, "root", geom.Identity())
	node := r.spawn(root, "node", geom.Identity())
	r.hit = r.spawn(node, "part", geom.Identity())
	aside := middle.Sub(mgl32.Vec2{200, 100})
	for _, want := range []entity.ID{root, node, r.hit, root} {
		r.drag(aside)
		assert.Equal(t, want, r.Document.Selected())
	}
	r.at("row/part") // the hierarchy has opened its way there
	r.click("link/node")
	assert.Equal(t, node, r.Document.Selected())
	r.hit = entity.None
	r.drag(aside)
	assert.Equal(t, entity.None, r.Document.Selected())
}

func TestAwkwardNames(t *testing.T) {
	r := newRig(t)
	for _, name := range []string{"100%s", "a##b", "a###b", "Küche"} {
		id := r.spawn(entity.None, name, geom.Identity())
		r.click("row/" + name)
		require.Equal(t, id, r.Document.Selected())
		r.press(input.KeyF2, 0)
		r.enter(name + "%n")
		assert.Equal(t, name+"%n", r.Document.Name(id))
		r.click("field/Name")
		r.enter("##" + name)
		assert.Equal(t, "##"+name, r.Document.Name(id))
	}
	r.click("hierarchy/search")
	r.enter("KÜ")
	require.Len(t, r.hierarchy.rows, 1)
	assert.Equal(t, "##Küche", r.name(r.hierarchy.rows[0].id))
}

func TestNamesThatAreAllAlike(t *testing.T) {
	r := newRig(t)
	first := r.spawn(entity.None, "twin", geom.Identity())
	top := r.at("row/twin")
	second := r.spawn(entity.None, "twin", geom.Identity())
	below := r.at("row/twin")

	r.drag(below)
	r.click("field/Position/x")
	r.enter("3")
	assert.Equal(t, []float32{0, 3}, []float32{r.world.Local(first).Position.X(), r.world.Local(second).Position.X()})

	r.drag(below, top.Add(below).Mul(0.5), top)
	assert.Equal(t, first, r.world.Parent(second))
	r.drag(below, below.Add(mgl32.Vec2{0, 20}), r.at("hierarchy/rest"))
	assert.Equal(t, entity.None, r.world.Parent(second))
	r.drag(below, top, top.Sub(mgl32.Vec2{0, 6}))
	assert.Equal(t, []entity.ID{second, first}, slices.Collect(r.world.Children(entity.None)))

	r.press(input.KeyD, input.Control)
	assert.Equal(t, 3, r.world.Len())
	r.drag(top)
	r.press(input.KeyDelete, 0)
	assert.Equal(t, []bool{true, false}, []bool{r.world.Alive(first), r.world.Alive(second)})
}

type (
	beacon struct {
		blink
		Count    uint8
		Sign     asset.ID `edit:"shader"`
		Material material.Recipe
		Secret   int `edit:"-"`
		Gauge    gauge
		Dark     bool `json:"shines_at_night" edit:"negated"`
	}
	blink struct {
		Period float32 `range:"1,5"`
	}
	gauge struct{ Full bool }
)

func TestAComponentThatTheEditorHasNeverHeardOf(t *testing.T) {
	r := newRig(t)
	kind := edit.Register(r.Document, "sea_beacon", beacon{blink: blink{2}})
	Inspect(r.Editor, func(g *gauge) bool { return Check("Brimming", &g.Full) })
	id := r.spawn(entity.None, "rock", geom.Identity())
	r.click("row/rock", "button/Add component", "item/Sea beacon", "field/Period")
	r.enter("99")
	r.click("field/Count")
	r.enter("300")
	r.click("field/Shines at night", "field/Brimming", "field/Normal map", "item/rock.png")
	r.drag(r.at("asset/leaves.png"), middle, r.at("field/Colour map"))
	r.drag(r.at("asset/leaves.png"), middle, r.at("field/Sign"))

	want := beacon{blink: blink{5}, Count: 255, Gauge: gauge{true}, Dark: true}
	want.Material.Maps[0].File, want.Material.Maps[3].File = r.library.Resolve("builtin:leaves.png"), r.library.Resolve("builtin:rock.png")
	got, _ := kind.Get(id)
	assert.Equal(t, want, got)
	_, shown := r.find("field/Secret")
	assert.False(t, shown)
	assert.Empty(t, r.placed)

	r.click("remove/Sea beacon")
	assert.False(t, kind.Has(id))
	steps := 0
	for ; r.Document.Dirty(); steps++ {
		r.Document.Undo()
		r.frames(1)
	}
	assert.Equal(t, 8, steps)
}

func TestSettingsAndAnglesThatDoNotJump(t *testing.T) {
	r := newRig(t)
	fog := blink{3}
	edit.RegisterSettings(r.Document, "fog", &fog)
	r.spawn(entity.None, "post", geom.Identity())
	r.click("row/post", "field/Rotation/x")
	r.enter("100")
	r.frames(2)
	assert.Equal(t, mgl32.Vec3{100, 0, 0}, r.angles.degrees)

	r.click("panel/Scene")
	at := r.at("field/Period")
	r.drag(at, at.Add(mgl32.Vec2{20, 0}), at.Add(mgl32.Vec2{40, 0}))
	assert.Greater(t, fog.Period, float32(3))
	r.press(input.KeyZ, input.Control)
	assert.Equal(t, blink{3}, fog)
}

func TestIconsAndCameras(t *testing.T) {
	r := newRig(t)
	ShowIcon[Lens](r.Editor, CameraIcon)
	pose := geom.At(mgl32.Vec3{2, 1, 0})
	pose.Rotation = fromEuler(mgl32.Vec3{-20, -70, 0})
	id := r.spawn(entity.None, "eye", pose)
	entity.TableOf[Lens](r.world).Set(id, Lens{30, 1, 50})
	own := *r.Camera

	r.click("icon/eye", "button/Look through")
	c := r.Camera
	assert.InDeltaSlice(t, []float32{2, 70, -20, 30}, []float32{c.Position.X(), c.Yaw, c.Pitch, c.FieldOfView}, 1e-3)
	r.press(input.KeyV, 0)
	assert.Equal(t, own, *c)

	r.press(input.KeyZ, 0)
	centered := r.at("icon/eye")
	assert.InDeltaSlice(t, middle[:], centered[:], 1)

	before := c.Position.Len()
	r.send(input.Event{Kind: input.Move, Cursor: middle}, input.Event{Kind: input.Scroll, Wheel: mgl32.Vec2{0, 1}})
	assert.Less(t, c.Position.Len(), before-0.5, "the wheel goes towards what is picked")
}

func TestDraggingAnAssetIntoTheScene(t *testing.T) {
	r := newRig(t)
	r.click("assets/search")
	r.enter("crate")
	r.drag(r.at("asset/crate.obj"), middle, r.at("panel/Info"))
	assert.Empty(t, r.placed, "over a panel")
	r.drag(r.at("asset/crate.obj"), r.at("panel/Info"), middle)
	assert.Equal(t, []asset.Ref{{File: r.library.Resolve("builtin:crate.obj")}}, r.placed)
}

func TestAnErrorRaisesTheLog(t *testing.T) {
	r := newRig(t)
	notice.Warn("100%s harmless")
	_, shown := r.find("button/Clear")
	assert.False(t, shown)
	notice.Error(errors.New("100%s broken"))
	r.frames(2)
	r.at("button/Clear")
}

// BenchmarkFrame builds every panel over 100,000 roots, with the last selected.
// Spawning is the worst case: the hierarchy's list is made again every frame.
func BenchmarkFrame(b *testing.B) {
	for _, what := range []string{"still", "moving", "searching", "spawning"} {
		b.Run(what, func(b *testing.B) {
			r := newRig(b)
			for i := range 100_000 {
				r.Document.Select(r.spawn(entity.None, fmt.Sprint("Stone ", i), geom.Identity()))
			}
			if what == "searching" {
				r.hierarchy.search = "99"
			}
			r.frames(3)
			for b.Loop() {
				switch what {
				case "moving":
					r.Document.SetTransform(r.Document.Selected(), geom.At(mgl32.Vec3{float32(r.Document.Revision() % 2), 0, 0}))
				case "spawning":
					r.world.Destroy(r.spawn(entity.None, "Spark", geom.Identity()))
				}
				r.frames(1)
			}
		})
	}
}
