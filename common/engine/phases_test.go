package engine_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/internal/test/enginetest"
)

type pickup struct{}

func TestAPickupPaysOnceAtAnyFrameRate(t *testing.T) {
	for _, rate := range []float32{1, 7, 60, 240} {
		l, paid := enginetest.New(t, 1, 1), 0
		l.Spawn(entity.None, geom.Identity(), engine.With(pickup{}))
		l.AddSystem(engine.Fixed, func(float32) {
			for id := range entity.TableOf[pickup](l.Entities).All() {
				paid++
				l.Remove(id)
			}
		})
		for range int(2 * rate) {
			l.Step(1 / rate)
		}
		assert.Equal(t, 1, paid, "at %g frames a second", rate)
		assert.InDelta(t, 2, l.Time, engine.FixedStep+1e-6)
	}
}

func TestPhasesRunInOrder(t *testing.T) {
	l := enginetest.New(t, 1, 1)
	var ran []string
	for phase := engine.BeforeDraw; phase >= engine.BeginFrame; phase-- {
		l.AddSystem(phase, func(float32) { ran = append(ran, phase.String()) })
	}
	l.OnStart(func() { ran = append(ran, "start") })
	begin, step := []string{"begin frame", "actions", "between steps"}, []string{"before fixed", "fixed", "physics", "after physics", "between steps"}
	frame := []string{"before input", "input", "ui", "update", "before draw"}

	l.Step(2.5 * engine.FixedStep)
	assert.Equal(t, slices.Concat([]string{"start"}, begin, step, step, frame), ran)
	assert.InDelta(t, 0.5, l.StepFraction(), 1e-4)

	ran = nil
	l.Document.Play()
	l.Document.Pause()
	l.Step(1)
	assert.Equal(t, slices.Concat(begin, frame), ran, "No fixed step runs in a pause.")
}

func TestQueuedWorkOnEntitiesThatAreGoneLeaksNothing(t *testing.T) {
	l := enginetest.New(t, 1, 1)
	gone := l.Spawn(entity.None, geom.Identity())
	l.Remove(gone)
	l.ApplyQueues()
	model := func() engine.Component { return engine.With(engine.Model{File: l.Assets.File(engine.CubeFile)}) }
	l.Spawn(gone, geom.Identity(), model())
	l.Attach(gone, model())
	l.ApplyQueues()
	assert.Zero(t, l.Entities.Len())
	assert.Nil(t, l.Assets.Files.Lookup(l.Assets.Library.Resolve(engine.CubeFile)))
}

func TestAnEditIsAnimatedBeforeItIsDrawn(t *testing.T) {
	l := enginetest.New(t, 1, 1)
	id := l.Spawn(entity.None, geom.Identity(), engine.With(engine.Spin{Speed: 1}))
	l.Step(0.5)
	turned := l.Entities.Local(id).Rotation
	l.AddSystem(engine.UI, func(float32) { l.Document.SetTransform(id, geom.At(mgl32.Vec3{1, 0, 0})) })
	l.Step(0)
	assert.Equal(t, mgl32.Vec3{1, 0, 0}, l.Entities.Local(id).Position)
	assert.Equal(t, turned, l.Entities.Local(id).Rotation)
}

func TestOneComponentServesSeveralEntities(t *testing.T) {
	l := enginetest.New(t, 1, 1)
	mesh := l.Mesh(l.Kinds.MeshRenderer.Initial())
	first, second := l.Spawn(entity.None, geom.Identity(), mesh), l.Spawn(entity.None, geom.Identity(), mesh)
	l.Load()
	l.Remove(first)
	l.Step(0)
	assert.Equal(t, 1, entity.TableOf[engine.MeshRenderer](l.Entities).Get(second).Mesh.Users)
}

func TestADroppedComponentMayQueueMoreWork(t *testing.T) {
	l := enginetest.New(t, 1, 1)
	bystander := l.Spawn(entity.None, geom.Identity())
	var loot entity.ID
	entity.TableOf[pickup](l.Entities).OnDrop(func(*pickup) {
		loot = l.Spawn(entity.None, geom.Identity())
		l.Attach(loot, engine.Named("Loot"))
		l.Remove(bystander)
	})
	l.Remove(l.Spawn(entity.None, geom.Identity(), engine.With(pickup{})))
	l.ApplyQueues()
	assert.Equal(t, "Loot", l.Document.Name(loot))
	assert.Equal(t, 1, l.Entities.Len())
}
