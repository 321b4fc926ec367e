package main

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestAnIDOutlivesItsNeighbours(t *testing.T) {
	b, key := NewBatches(), BatchKey{}
	var ids []InstanceID
	for x := range 3 {
		model := mgl32.Translate3D(float32(x), 0, 0)
		ids = append(ids, b.Add(key, &model, mgl32.Vec4{}, mgl32.Vec4{}))
	}
	b.Remove(ids[0])
	if at := b.places[ids[2]]; at.index >= len(at.batch.Instances) || at.batch.Instances[at.index].Model[0].W() != 2 {
		t.Errorf("After the first of three instances was removed, the id of the third leads to index %d, where that instance is not.", at.index)
	}
}
