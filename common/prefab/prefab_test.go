package prefab

import (
	"maps"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/model"
)

// direct is a scene with no queues, which remembers the newest entity of each name.
type direct struct {
	*entity.World
	named map[string]entity.ID
}

func (d direct) SpawnNode(parent entity.ID, node *Node) entity.ID {
	d.named[node.Name], _ = d.Spawn(parent, node.Local)
	return d.named[node.Name]
}

func (d direct) Remove(id entity.ID) { d.Destroy(id) }

func TestANewVersionKeepsWhatItCan(t *testing.T) {
	node := func(key string, parent int) model.Node {
		return model.Node{Key: key, Parent: parent, Transform: geom.Identity(), Camera: model.None, Light: model.None}
	}
	m := &model.Model{
		Nodes: []model.Node{node("body", model.None), node("lid", 0)}, Parts: []model.Part{{Node: 1}},
		Meshes: []model.Mesh{{Key: "mesh"}}, Materials: []model.Material{{Key: "oak"}},
	}
	scene, in := direct{entity.NewWorld(), map[string]entity.ID{}}, Instance{}
	root, _ := scene.Spawn(entity.None, geom.Identity())
	in.Show(scene, scene.World, root, m)
	body, lid := scene.named["body"], scene.named["lid"]
	require.Equal(t, body, scene.Parent(lid))
	assert.Equal(t, map[string]entity.ID{"body": body, "lid": lid}, maps.Collect(in.Nodes()))

	ajar := geom.At(mgl32.Vec3{0, 1, 0})
	scene.SetLocal(lid, ajar)
	candle, _ := scene.Spawn(lid, geom.Identity())
	edit.Rest(scene.World, body) // as an animator does
	m.Nodes[0].Transform = geom.At(mgl32.Vec3{5, 0, 0})
	in.Show(scene, scene.World, root, m)
	assert.Equal(t, m.Nodes[0].Transform, scene.Local(body), "what the file moved is moved")
	assert.Equal(t, m.Nodes[0].Transform, edit.Rest(scene.World, body), "and is what will be saved")
	assert.Equal(t, ajar, scene.Local(lid), "what the user moved stays")

	m.Materials[0].Key = "pine"
	in.Show(scene, scene.World, root, m)
	assert.False(t, scene.Alive(lid))
	assert.Equal(t, body, scene.Parent(scene.named["lid"]))
	assert.Equal(t, root, scene.Parent(candle))
	assert.Equal(t, mgl32.Vec3{5, 1, 0}, scene.Local(candle).Position)
}

func TestKeysLeaveOutMeshesAndMaterialsWhereTheyCan(t *testing.T) {
	node := func(name, key string) model.Node {
		return model.Node{Name: name, Key: key, Parent: model.None, Camera: model.None, Light: model.None}
	}
	m := &model.Model{
		Nodes:  []model.Node{node("Lid", "Lid"), node("", "node 1"), node("Leg", "Leg"), node("Leg", "Leg#2")},
		Meshes: []model.Mesh{{Key: "mesh"}}, Materials: []model.Material{{Key: "oak"}, {Key: "iron"}},
		Parts: []model.Part{
			{Node: 0}, {Node: 1}, {Node: 1, Material: 1},
			{Name: "W\xfcrfel", Node: model.None}, {Name: "Box", Node: model.None}, {Name: "Box", Node: model.None, Material: 1}, {Name: "Lid", Node: model.None},
		},
	}
	var keys, numbered []string
	for _, part := range Template("m", &asset.Content{Model: m}, true, func(*Node) []edit.Value { return nil }).Parts {
		keys = append(keys, part.Key)
		if part.Numbered {
			numbered = append(numbered, part.Key)
		}
	}
	assert.Equal(t, []string{".", "Lid", "node 1", "Leg", "Leg#2", "node 1/oak", "node 1/iron", "Würfel", "Box", "Box/oak", "Box/iron", "Lid#2"}, keys)
	assert.Equal(t, []string{"node 1", "Leg", "Leg#2"}, numbered)
}
