package entity

import (
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

func liveHeapBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func BenchmarkSpawnMillion(b *testing.B) {
	before := liveHeapBytes()
	var w *World
	for b.Loop() {
		w = NewWorld()
		for range million {
			spawn(b, w, None, geom.Identity())
		}
	}
	b.ReportMetric((liveHeapBytes()-before)/float64(w.Len()), "bytes/entity")
}

func BenchmarkMove100k(b *testing.B) {
	for _, shape := range []string{"roots", "children"} {
		b.Run(shape, func(b *testing.B) {
			w, parent := NewWorld(), None
			if shape == "children" {
				parent = spawn(b, w, None, at(1))
			}
			ids := spawnMany(b, w, parent, 100_000)
			f := w.Follow()
			count(f)
			local := geom.Identity()
			for b.Loop() {
				local.Position[0]++
				for _, id := range ids {
					w.SetLocal(id, local)
				}
				w.Update()
				if got := count(f); got != len(ids) {
					b.Fatalf("%d changes, want %d", got, len(ids))
				}
			}
		})
	}
}

func BenchmarkMatrix100k(b *testing.B) {
	w := NewWorld()
	ids := spawnMany(b, w, None, 100_000)
	instances := make([]mgl32.Mat4, len(ids))
	for b.Loop() {
		for i, id := range ids {
			instances[i] = w.Matrix(id)
		}
	}
}

func BenchmarkUpdateAmongMillion(b *testing.B) {
	// The tip of a chain is the worst case for anything that climbs to the root.
	w, tip := NewWorld(), None
	for range million {
		tip = spawn(b, w, tip, geom.Identity())
	}
	b.Run("nothing", func(b *testing.B) {
		for b.Loop() {
			w.Update()
		}
	})
	b.Run("one", func(b *testing.B) {
		local := geom.Identity()
		for b.Loop() {
			local.Position[0] = 1 - local.Position[0]
			w.SetLocal(tip, local)
			w.Update()
		}
	})
}

// BenchmarkBareMatrices100k is the yardstick for BenchmarkMove100k: the same
// transforms and matrices in plain arrays, with no IDs, hierarchy or reports.
func BenchmarkBareMatrices100k(b *testing.B) {
	locals, matrices := make([]geom.Transform, 100_000), make([]mgl32.Mat4, 100_000)
	local := geom.Identity()
	for b.Loop() {
		local.Position[0]++
		for i := range locals {
			locals[i] = local
		}
		for i := range locals {
			matrices[i] = locals[i].Matrix()
		}
	}
}
