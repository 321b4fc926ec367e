package entity

import (
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/parallel"
)

// Mover returns a function that moves every entity in a table, as a loop over
// [World.SetLocal] would, but on all cores and without allocating. Name is for the profiler.
//
// Move is given an entity's component and its local transform, and may change
// both. It runs on many goroutines at once, so it must change nothing else.
func Mover[T any](t *Table[T], name string, move func(value *T, local *geom.Transform)) func() {
	w := t.world
	job := parallel.NewJob(name, batchOfEntities, func(from, to int) {
		for row := from; row < to; row++ {
			move(&t.values[row], &w.locals[t.ids[row].slot()])
		}
	})
	return func() {
		job.Run(len(t.ids))
		for _, id := range t.ids {
			w.markDirty(id.slot())
		}
	}
}
