package editor

import (
	"fmt"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
)

// newCrowdedStudio has 100,000 cubes, in 250 rows of 400 that face the camera. Every tenth is selected.
func newCrowdedStudio(b *testing.B) studio {
	s := newMarkedStudio(b, "")
	var chosen []entity.ID
	for i := range 100_000 {
		at := geom.At(mgl32.Vec3{float32(i%400) - 199.5, float32(i/400) - 124.5, 0})
		at.Rotation = fromEuler(mgl32.Vec3{0, float32(i % 77), 0})
		id := s.lab.Spawn(entity.None, at, s.lab.Mesh(s.lab.Kinds.MeshRenderer.Initial()), engine.With(edit.Name(fmt.Sprint("Stone ", i))))
		if i%10 == 0 {
			chosen = append(chosen, id)
		}
	}
	s.Camera.Position[2] = 450
	s.settle()
	s.Document.SetSelection(chosen...)
	s.frames(3)
	return s
}

// fieldAt finds a field of the Inspector in an editor of its own, since marking the widgets would slow the one that is timed.
func fieldAt(b *testing.B, label string) mgl32.Vec2 {
	s := newStudio(b)
	s.Document.SetSelection(s.cubes(0, 1)...)
	return s.at("field/" + label)
}

// BenchmarkSelection times the scene's whole update, with the editor's panels and the highlight, but draws nothing.
// The metric start-ms is the slowest of the frames in which a drag begins.
func BenchmarkSelection(b *testing.B) {
	for _, what := range []string{"idle", "move", "rotate", "scale", "position field", "rotation field", "component field", "box"} {
		b.Run(what, func(b *testing.B) {
			s := newCrowdedStudio(b)
			center, _ := s.toScreen(s.gizmo.handle.Col(3).Vec3())
			from, way := mgl32.Vec2{center.X, center.Y}, mgl32.Vec2{20, 0}
			switch what {
			case "rotate":
				s.gizmo.tool, from = rotateTool, from.Add(mgl32.Vec2{76, -76})
			case "scale":
				s.gizmo.tool = scaleTool
			case "position field":
				from = fieldAt(b, "Position/z")
			case "rotation field":
				from = fieldAt(b, "Rotation/x")
			case "component field":
				from = fieldAt(b, "Glow").Sub(mgl32.Vec2{15, 0})
			case "box":
				from, way = s.pixel(-190, 120), s.pixel(-90, 20).Sub(s.pixel(-190, 120))
			}
			s.send(input.Event{Kind: input.Move, Cursor: from})
			if what != "idle" {
				s.in.Add(input.Event{Kind: input.Press, Key: input.MouseLeft})
			}
			frames, slowest := 0, time.Duration(0)
			frame := func() {
				s.frames(1)
				s.in.Add(input.Event{Kind: input.Move, Cursor: from.Add(way).Add(mgl32.Vec2{float32(frames % 16), 0})})
				frames++
			}
			for range 10 {
				start := time.Now()
				frame()
				slowest = max(slowest, time.Since(start))
			}
			before := s.Document.Revision() + s.Document.SelectionRevision()
			for b.Loop() {
				frame()
			}
			require.Equal(b, what == "idle", before == s.Document.Revision()+s.Document.SelectionRevision())
			s.send(input.Event{Kind: input.Release, Key: input.MouseLeft})
			b.ReportMetric(slowest.Seconds()*1000, "start-ms")
			b.ReportMetric(float64(len(s.Document.Selection())), "selected")
		})
	}
}

// BenchmarkCommands times a command on the selection and its undo, with the two frames that show them.
func BenchmarkCommands(b *testing.B) {
	for _, what := range []string{"select all", "duplicate", "delete"} {
		b.Run(what, func(b *testing.B) {
			s := newCrowdedStudio(b)
			doc, undo := s.Document, s.Document.Undo
			for b.Loop() {
				switch what {
				case "select all":
					doc.SelectAll()
					undo = func() { doc.SetSelection() }
				case "duplicate":
					doc.DuplicateAll(doc.Selection())
				case "delete":
					doc.DeleteAll(doc.Selection())
				}
				s.frames(1)
				undo()
				s.frames(1)
			}
		})
	}
}
