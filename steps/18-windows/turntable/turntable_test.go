package turntable

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/internal/test/enginetest"
)

func TestAPartKeepsItsShapeAndFitsTheSphere(t *testing.T) {
	s := enginetest.New(t, 8, 8)
	stretched, raised := geom.At(mgl32.Vec3{5, 0, 0}), geom.At(mgl32.Vec3{0, 3, 0})
	stretched.Scale, raised.Scale = mgl32.Vec3{2, 1, 6}, mgl32.Vec3{1, 3, 1}
	part := s.Spawn(s.Spawn(entity.None, stretched), raised, s.Mesh(s.Kinds.MeshRenderer.Initial()))
	s.Load()

	table := &turntable{scene: s.Scene, source: s.Scene}
	table.show(part)
	s.Load()

	// The part is a box of 2 by 3 by 6, whose diagonal is 7.
	half, got := mgl32.Vec3{2, 3, 6}.Mul(modelRadius/7.0), geom.EmptyBox()
	for child := range s.Entities.Children(table.model) {
		if s.Document.Name(child) == "Fit" {
			got = table.measure(child, s.Entities.Local(child).Matrix())
		}
	}
	assert.InDelta(t, 0, got.Size().Sub(half.Mul(2)).Len(), 1e-5)
	assert.InDelta(t, 0, got.Center().Len(), 1e-5)
}
