package edit

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
)

func randomEdit(t *rapid.T, f *fixture, ids []entity.ID) (created entity.ID) {
	pick := func() entity.ID { return rapid.SampledFrom(ids).Draw(t, "entity") }
	number := func() float32 { return rapid.Float32().Draw(t, "number") }
	name := func() string { return rapid.OneOf(rapid.Just("a##b"), rapid.String()).Draw(t, "name") }
	pose := func() geom.Transform {
		small := rapid.Float32Range(-3, 3)
		return geom.Transform{
			Position: mgl32.Vec3{number(), 1, 2},
			Rotation: mgl32.Quat{W: small.Draw(t, "w"), V: mgl32.Vec3{0, small.Draw(t, "y"), 1}},
			Scale:    mgl32.Vec3{small.Draw(t, "scale"), 1, 2},
		}
	}
	rapid.SampledFrom([]func(){
		func() { created = f.Create(pick(), name(), pose(), f.looks.With(lookData{})) },
		func() { f.Delete(pick()) },
		func() { f.Duplicate(pick()) },
		func() { _ = f.Reparent(pick(), pick(), pick()) },
		func() { f.Rename(pick(), name()) },
		func() { f.SetTransform(pick(), pose()) },
		func() { f.lamps.Set(pick(), lamp{InnerCone: number(), Flicker: []float32{number()}}) },
		func() { f.looks.Set(pick(), lookData{Tint: mgl32.Vec4{number()}}) },
		func() { f.looks.Remove(pick()) },
		func() { f.lamps.Add(pick()) },
		func() { f.skies.Set(sky{number()}) },
		func() { f.Select(pick()) },
		func() { f.Begin("Drag") },
		f.End, f.Undo, f.Redo, f.frame, f.frame,
	}).Draw(t, "edit")()
	return created
}

func TestAnyEditsCanBeUndoneRedoneAndReloaded(t *testing.T) {
	start := sample(t)
	rapid.Check(t, func(t *rapid.T) {
		f := newFixture(t)
		f.load(start)
		created := entity.None
		for range rapid.IntRange(1, 60).Draw(t, "edits") {
			created = randomEdit(t, f, append(slices.Collect(f.walk(entity.None)), entity.None, created))
		}
		end, steps := f.text(), 0
		for ; f.UndoLabel() != ""; steps++ {
			f.Undo()
			f.frame()
		}
		require.Equal(t, start, f.text())
		require.False(t, f.Dirty())
		require.Equal(t, 4, f.world.Len())
		require.Equal(t, 1, f.acquired-f.released)

		for range steps {
			f.Redo()
		}
		require.Equal(t, end, f.text())
		require.Equal(t, steps > 0, f.Dirty())

		other := newFixture(t)
		other.load(end)
		require.Equal(t, end, other.text())

		f.New()
		f.frame()
		require.Equal(t, f.acquired, f.released)
		require.Zero(t, f.world.Len())
	})
}

func TestEditsInOneFrameKeepTheirOrder(t *testing.T) {
	f := newFixture(t)
	a := f.Create(entity.None, "a", at(1))
	b := f.Create(a, "b", at(2))
	f.Rename(b, "c")
	f.Duplicate(b)
	assert.Zero(t, f.world.Len())
	assert.True(t, f.Dirty())
	f.frame()
	assert.Equal(t, []string{"/a", "a/c", "a/c 2"}, f.outline())
	assert.Equal(t, f.world.NextSibling(b), f.Selected())

	f.Undo()
	f.frame()
	assert.Equal(t, b, f.Selected())
	assert.Equal(t, []string{"Rename", "Duplicate"}, []string{f.UndoLabel(), f.RedoLabel()})
}

func TestDragIsOneStep(t *testing.T) {
	f := newFixture(t)
	id, _ := f.world.Spawn(entity.None, at(0))
	f.Begin("Move")
	for x := range 50 {
		revision := f.Revision()
		f.SetTransform(id, at(float32(x+1)))
		assert.Equal(t, at(float32(x+1)), f.world.Local(id))
		assert.NotEqual(t, revision, f.Revision())
		f.frame()
	}
	f.End()
	assert.Equal(t, "Move", f.UndoLabel())
	assert.Len(t, f.history.done[0].changes, 1)
	f.Undo()
	assert.Equal(t, at(0), f.Transform(id))
	assert.False(t, f.Dirty())
	f.Redo()
	assert.Equal(t, at(50), f.Transform(id))
}

func TestHistoryForgetsItsOldestSteps(t *testing.T) {
	f := newFixture(t)
	for i := range maxSteps + 1 {
		f.skies.Set(sky{float32(i + 1)})
	}
	for f.UndoLabel() != "" {
		f.Undo()
	}
	assert.Equal(t, sky{1}, f.sky)
	assert.True(t, f.Dirty())
}

func TestUndoKeepsWhatGrewLaterAndItsSelection(t *testing.T) {
	f := newFixture(t)
	root := f.Create(entity.None, "model", at(0))
	f.frame()
	child, _ := f.world.Spawn(root, at(5))
	f.names.Set(child, "grown")
	assert.Zero(t, f.keys.peek(child), "an untouched entity costs nothing")
	f.Select(child)
	f.Undo()
	f.frame()
	assert.Zero(t, f.world.Len())
	f.Redo()
	f.frame()
	assert.Equal(t, []string{"/model", "model/grown"}, f.outline())
	assert.Equal(t, "grown", f.Name(f.Selected()))
}

func TestHistorySurvivesRemovalByOtherCode(t *testing.T) {
	f := newFixture(t)
	f.load(sample(t))
	f.looks.Add(f.named("Küche"))
	f.Delete(f.named("100%s"))
	f.frame()
	f.world.Destroy(f.named("Küche"))
	for _, travel := range []func(){f.Undo, f.Undo, f.Redo, f.Redo} {
		travel()
		f.frame()
		assert.Equal(t, []string{"/a##b"}, f.outline())
		assert.Equal(t, f.acquired, f.released)
	}
}

func TestReparentKeepsThePose(t *testing.T) {
	f := newFixture(t)
	f.load(sample(t))
	kitchen, box := f.named("Küche"), f.named("100%s")
	leaf := f.world.FirstChild(box)
	before := f.world.Matrix(leaf)
	require.NoError(t, f.Reparent(leaf, entity.None, kitchen))
	f.frame()
	after := f.world.Matrix(leaf)
	assert.InDeltaSlice(t, before[:], after[:], 1e-5)
	assert.Equal(t, leaf, f.world.FirstChild(entity.None))
	assert.ErrorIs(t, f.Reparent(kitchen, box, entity.None), entity.ErrCycle)
	assert.Len(t, f.history.done, 1)
}

func TestAnimationIsNotSaved(t *testing.T) {
	f := newFixture(t)
	f.load(sample(t))
	id := f.named("Küche")
	rest := Rest(f.world, id)
	f.world.SetLocal(id, at(9))
	assert.Equal(t, rest, Rest(f.world, id))
	assert.Equal(t, sample(t), f.text())
	f.SetTransform(id, at(3))
	assert.Equal(t, at(3), Rest(f.world, id))
	f.world.SetLocal(id, at(9))
	f.Undo()
	assert.Equal(t, rest, Rest(f.world, id))
}

func TestTransientsAreLeftAlone(t *testing.T) {
	f := newFixture(t)
	f.load(sample(t))
	torch, _ := f.world.Spawn(f.named("Küche"), at(0))
	flame, _ := f.world.Spawn(torch, at(0))
	f.transients.Set(torch, Transient{})
	f.Rename(flame, "flame")
	f.Delete(flame)
	assert.Equal(t, sample(t), f.text())
	assert.False(t, f.Dirty())
	f.New()
	f.frame()
	assert.Equal(t, 2, f.world.Len())
	assert.Equal(t, torch, f.world.Parent(flame))
	assert.Equal(t, sky{0.5}, f.sky)
}

func TestNonFiniteValuesAreRefused(t *testing.T) {
	f := newFixture(t)
	f.load(sample(t))
	id := f.named("Küche")
	for _, bad := range []float32{float32(math.NaN()), float32(math.Inf(-1))} {
		assert.False(t, f.SetTransform(id, at(bad)))
		assert.False(t, f.lamps.Set(id, lamp{Flicker: []float32{1, bad}}))
		assert.False(t, f.skies.Set(sky{bad}))
		assert.Equal(t, entity.None, f.Create(id, "", at(bad)))
		assert.Equal(t, entity.None, f.Create(id, "", at(0), f.lamps.With(lamp{InnerCone: bad})))
	}
	assert.False(t, f.SetTransform(id, geom.Transform{}))
	assert.Equal(t, sample(t), f.text())

	entity.TableOf[lamp](f.world).Set(id, lamp{InnerCone: float32(math.NaN())})
	_, err := f.write("")
	assert.EqualError(t, err, `entity 1 "Küche": lamp: a number is not finite`)
}

func TestEditByReflectionSharesNothing(t *testing.T) {
	f := newFixture(t)
	f.load(sample(t))
	id := f.named("a##b")
	for _, changed := range []bool{false, true} {
		assert.Equal(t, sample(t), f.text())
		f.Kind("lamp").Edit(id, func(v reflect.Value) bool {
			v.FieldByName("Flicker").Index(0).SetFloat(7)
			return changed
		})
	}
	assert.Contains(t, f.text(), `"flicker": [7, 1e-07]`)
	f.Undo()
	assert.Equal(t, sample(t), f.text())
}

func TestRegisterRefusesWhatCannotBeSaved(t *testing.T) {
	f := newFixture(t)
	assert.PanicsWithValue(t, `edit: cannot register "lamp": the name is taken`, func() { Register(f.Document, "lamp", 0) })
	assert.Panics(t, func() { RegisterSettings(f.Document, "follow", &struct{ Target entity.ID }{}) })
}

func TestIdleFrameAllocatesNothing(t *testing.T) {
	f := newFixture(t)
	f.load(sample(t))
	id := f.named("Küche")
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		f.Update()
		f.End()
		Rest(f.world, id)
		f.Dirty()
	}))
}
