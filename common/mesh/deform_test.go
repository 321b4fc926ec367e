package mesh

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/common/model"
)

func TestPackedWeightsAreSortedAndAddUpToOne(t *testing.T) {
	assert.Equal(t, [][4]uint32{
		{0xbfff_0007, 0x4000_0005, 0, 0},
		{0x3fff_0004, 0x4000_0003, 0x4000_0002, 0x4000_0001},
		{0xffff_0000, 0, 0, 0},
	}, [][4]uint32{
		packInfluence(model.Influence{Joints: [4]uint16{999, 5, 999, 7}, Weights: mgl32.Vec4{0, 0.25, 0, 0.75}}),
		packInfluence(model.Influence{Joints: [4]uint16{1, 2, 3, 4}, Weights: mgl32.Vec4{0.25, 0.25, 0.25, 0.25}}),
		packInfluence(model.Influence{Weights: mgl32.Vec4{1}}),
	})
}
