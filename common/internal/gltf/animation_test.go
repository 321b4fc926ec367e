package gltf

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/model"
)

func (f *fixture) slide(name string, node int, times ...float32) object {
	return object{
		"name":     name,
		"samplers": []object{{"input": f.floats("SCALAR", times...), "output": f.floats("VEC3", 0, 0, 0, 1, 0, 0)}},
		"channels": []object{{"sampler": 0, "target": object{"node": node, "path": "translation"}}},
	}
}

func TestUnplayableClipsAreWarnings(t *testing.T) {
	f, _ := newQuad()
	f.doc["animations"] = []object{f.slide("good", 0, 0, 1), f.slide("muddled", 0, 1, 0), {"name": "nothing"}}
	m := load(t, f.glb())
	assert.Equal(t, []string{
		`a.gltf: a channel of "muddled" is skipped: its keys are out of order or incomplete`,
		`a.gltf: the clip "muddled" is empty: it moves nothing in the scene`,
		`a.gltf: the clip "nothing" is empty: it moves nothing in the scene`,
	}, m.Warnings)
	assert.Len(t, m.Clips[0].Channels, 1)
}

func TestASkinnedPartLeavesANodeThatAClipMoves(t *testing.T) {
	for moved, parent := range map[int]int{2: 0, 0: model.None} { // a joint, and the mesh's parent
		f := newRig().set(`"nodes": [{"children": [1, 2]}, {"mesh": 0, "skin": 0}, {"children": [3]}, {"translation": [0, 1, 0]}]`)
		f.doc["animations"] = []object{f.slide("slide", moved, 0, 1)}
		m := load(t, f.glb())
		require.Len(t, m.Parts, 1)
		assert.Equal(t, parent, m.Nodes[m.Parts[0].Node].Parent)
		assert.Equal(t, 0, m.Nodes[m.Parts[0].Node].Skin)
	}
}
