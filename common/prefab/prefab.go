// Package prefab turns a model's hierarchy into entities, and keeps them in step with the model
// when its file changes. [Template] does so through a document, and [Instance] without one.
package prefab

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/internal/restpose"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/internal/base/spelling"
)

// Node describes one entity. It has at most one mesh: a model's node with
// several parts becomes a Node with a child for each.
type Node struct {
	Name           string
	Source         string // Source is the key of the model's node. It is empty for a child that holds one of that node's parts.
	Local          geom.Transform
	Mesh, Material string // keys within the model; empty if it has none

	HasLight, HasCamera bool
	Light               model.Light
	Camera              model.Camera

	key, parent string
	numbered    bool // The node has no name, or shares its name with a sibling.
}

// nodes returns a model's Nodes, parents first. It starts with one for each of the model's own nodes.
//
// A key leaves out the names of the mesh and the material wherever it can, since those change from one export to the next.
func nodes(m *model.Model) []Node {
	list, keys := make([]Node, len(m.Nodes)), keySet{standKey: 1}
	type sibling struct {
		parent int
		name   string
	}
	namesakes := map[sibling]int{}
	for _, source := range m.Nodes {
		namesakes[sibling{source.Parent, source.Name}]++
	}
	for i, source := range m.Nodes {
		n := Node{Name: spelling.ToUTF8(cmp.Or(source.Name, source.Key)), Source: source.Key, Local: source.Transform, key: keys.unique(source.Key)}
		n.numbered = source.Name == "" || namesakes[sibling{source.Parent, source.Name}] > 1
		if source.Parent != model.None {
			n.parent = list[source.Parent].key
		}
		if n.HasLight = source.Light != model.None; n.HasLight {
			n.Light = m.Lights[source.Light]
		}
		if n.HasCamera = source.Camera != model.None; n.HasCamera {
			n.Camera = m.Cameras[source.Camera]
		}
		list[i] = n
	}
	partsAt, objectParts, objectKeys := map[int]int{}, map[string]int{}, map[string]string{}
	for _, part := range m.Parts {
		partsAt[part.Node]++
		if part.Node == model.None {
			objectParts[part.Name]++
		}
	}
	for _, part := range m.Parts {
		mesh, material := m.Meshes[part.Mesh].Key, m.Materials[part.Material]
		if part.Node != model.None && partsAt[part.Node] == 1 {
			list[part.Node].Mesh, list[part.Node].Material = mesh, material.Key
			continue
		}
		n := Node{Name: spelling.ToUTF8(cmp.Or(part.Name, material.Name, mesh)), Local: geom.Identity(), Mesh: mesh, Material: material.Key}
		switch {
		case part.Node != model.None:
			n.parent = list[part.Node].key
			n.key = keys.unique(n.parent + "/" + material.Key)
		case objectParts[part.Name] == 1:
			n.key = keys.unique(part.Name)
		case len(objectParts) == 1: // The model's own entity stands for its only object.
			n.key = keys.unique(part.Name + "/" + material.Key)
		default: // The object gets a parent under its own key, so that its edits survive a change in the number of materials.
			if objectKeys[part.Name] == "" {
				objectKeys[part.Name] = keys.unique(part.Name)
				list = append(list, Node{Name: n.Name, Local: geom.Identity(), key: objectKeys[part.Name]})
			}
			n.Name, n.parent = spelling.ToUTF8(cmp.Or(material.Name, mesh)), objectKeys[part.Name]
			n.key = keys.unique(n.parent + "/" + material.Key)
		}
		list = append(list, n)
	}
	return list
}

// keySet counts the uses of each key.
type keySet map[string]int

// unique returns a name in UTF-8, with a number after it if it is taken.
func (s keySet) unique(name string) string {
	name = cmp.Or(spelling.ToUTF8(name), "mesh")
	key := name
	for s[key] > 0 {
		s[name]++
		key = fmt.Sprintf("%s#%d", name, s[name])
	}
	s[key]++
	return key
}

// Scene is where an [Instance] puts its entities.
type Scene interface {
	SpawnNode(parent entity.ID, node *Node) entity.ID
	Remove(entity.ID)
}

// Instance remembers the entities made for one copy of a model. The zero value has none.
type Instance struct {
	spawned map[string]spawned
}

type spawned struct {
	Node
	id, parentID entity.ID
}

// Show makes the entities under root match a model. One whose node is as it was
// last time is left alone, with whatever has been done to it, and one whose node
// has only moved is only moved. Entities that others have put under a part that
// goes are handed to root.
func (in *Instance) Show(scene Scene, world *entity.World, root entity.ID, m *model.Model) {
	old, next := in.spawned, map[string]spawned{"": {id: root}}
	for _, n := range nodes(m) {
		parent := next[n.parent].id
		was, ok := old[n.key]
		moved := was.Local != n.Local
		if was.Local = n.Local; !ok || was.Node != n || was.parentID != parent {
			was = spawned{n, scene.SpawnNode(parent, &n), parent}
		} else if moved {
			restpose.Place(world, was.id, n.Local)
		}
		next[n.key] = was
	}
	in.spawned = next

	ours := map[entity.ID]bool{}
	for _, was := range old {
		ours[was.id] = true
	}
	for _, key := range slices.Sorted(maps.Keys(old)) {
		if id := old[key].id; next[key].id != id {
			adopt(world, root, id, ours)
			scene.Remove(id)
		}
	}
}

// Nodes yields the key of each of the model's nodes that has been shown, and its entity, in no fixed order.
func (in *Instance) Nodes() iter.Seq2[string, entity.ID] {
	return func(yield func(string, entity.ID) bool) {
		for _, was := range in.spawned {
			if was.Source != "" && !yield(was.Source, was.id) {
				return
			}
		}
	}
}

// adopt gives root the children of parent that are not ours.
func adopt(world *entity.World, root, parent entity.ID, ours map[entity.ID]bool) {
	for child := range world.Children(parent) {
		if !ours[child] && world.Reparent(child, root) != nil {
			_ = world.SetParent(child, root) // root is scaled flat, so there is no pose to keep
		}
	}
}
