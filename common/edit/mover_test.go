package edit

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
)

type drift struct{ speed float32 }

func (d *drift) move(local *geom.Transform) { local.Position[0] += d.speed }

func newSwarm(count int) (w *entity.World, last entity.ID) {
	w = entity.NewWorld()
	for range count {
		last, _ = w.Spawn(entity.None, at(1))
		entity.TableOf[drift](w).Set(last, drift{1})
	}
	return w, last
}

func TestMoverKeepsTheRestPoseOfWhatWasThereBeforeIt(t *testing.T) {
	w, id := newSwarm(3)
	move := Mover(w, "drift", (*drift).move)
	assert.Zero(t, testing.AllocsPerRun(3, move))
	assert.NotEqual(t, at(1), w.Local(id))
	assert.Equal(t, at(1), Rest(w, id))
}

func BenchmarkMover(b *testing.B) {
	run := func(b *testing.B, move func()) {
		move()
		for b.Loop() {
			move()
		}
	}
	b.Run("plain", func(b *testing.B) {
		w, _ := newSwarm(100_000)
		run(b, entity.Mover(entity.TableOf[drift](w), "drift", (*drift).move))
	})
	b.Run("with rest poses", func(b *testing.B) {
		w, _ := newSwarm(100_000)
		run(b, Mover(w, "drift", (*drift).move))
	})
}
