package gltf

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/model"
)

// addScene adds the nodes of the default scene, parents first, with all that they use.
func (c *converter) addScene() error {
	if len(c.doc.Scenes) == 0 && len(c.doc.Nodes) == 0 { // a library of meshes
		for i, m := range c.doc.Meshes {
			c.doc.Nodes = append(c.doc.Nodes, node{Name: m.Name, Mesh: reference{integer(i), true}})
		}
	}
	roots, err := c.doc.roots()
	if err != nil {
		return err
	}
	c.targets = c.doc.targets()
	// A stack in place of recursion, since a chain of nodes can be any length.
	type visit struct {
		node   integer
		parent int
	}
	var stack []visit
	push := func(nodes []integer, parent int) {
		for _, n := range slices.Backward(nodes) {
			stack = append(stack, visit{n, parent})
		}
	}
	for push(roots, model.None); len(stack) > 0; {
		next := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if _, done := c.nodes[next.node]; done { // the scene lists it twice
			continue
		}
		if err := c.addNode(next.node, next.parent); err != nil {
			return fmt.Errorf("node %d: %w", next.node, err)
		}
		push(c.doc.Nodes[next.node].Children, c.nodes[next.node])
	}
	c.qualifyRepeatedNames()
	return nil
}

// roots checks that the nodes form trees, and returns those that the default scene starts from.
func (d *document) roots() ([]integer, error) {
	parents := make([]reference, len(d.Nodes))
	for i, n := range d.Nodes {
		for _, child := range n.Children {
			parent, err := item(parents, "child node", child)
			if err != nil {
				return nil, fmt.Errorf("node %d: %w", i, err)
			}
			if parent.given {
				return nil, fmt.Errorf("node %d is a child of both node %d and node %d, which makes a cycle or a shared branch", child, parent.index, i)
			}
			*parent = reference{integer(i), true}
		}
	}
	var tops []integer
	climbedFrom := make([]int, len(d.Nodes)) // 1 + the node whose climb first came by
	for i := range d.Nodes {
		if !parents[i].given {
			tops = append(tops, integer(i))
		}
		at := reference{integer(i), true}
		for ; at.given && climbedFrom[at.index] == 0; at = parents[at.index] {
			climbedFrom[at.index] = i + 1
		}
		if at.given && climbedFrom[at.index] == i+1 {
			return nil, fmt.Errorf("node %d is its own ancestor: the nodes form a cycle", at.index)
		}
	}
	if len(d.Scenes) == 0 {
		return tops, nil
	}

	scene, err := item(d.Scenes, "scene", d.Scene.index)
	if err != nil {
		return nil, err
	}
	// Some exporters list children too. They go last, so that their parents reach them first.
	var roots, children []integer
	for _, n := range scene.Nodes {
		parent, err := item(parents, "node", n)
		switch {
		case err != nil:
			return nil, fmt.Errorf("scene %d: %w", d.Scene.index, err)
		case parent.given:
			children = append(children, n)
		default:
			roots = append(roots, n)
		}
	}
	return append(roots, children...), nil
}

func (c *converter) addNode(index integer, parent int) error {
	source := &c.doc.Nodes[index]
	at, err := c.placeNode(index, parent)
	if err != nil {
		return err
	}
	c.nodes[index] = at
	if c.out.Nodes[at].Camera, err = c.addCamera(source.Camera); err != nil {
		return err
	}
	if c.out.Nodes[at].Light, err = c.addLight(source.Extensions.Punctual.Light); err != nil {
		return err
	}
	if !source.Mesh.given {
		return nil
	}

	parts, err := c.mesh(source.Mesh.index)
	if err != nil {
		return err
	}
	if c.out.Nodes[at].Weights, err = c.morphWeights(source, parts); err != nil {
		return err
	}
	if instances := source.Extensions.Instancing.Attributes; len(instances) > 0 {
		return c.addInstances(instances, at, parts)
	}
	return c.addParts(parts, at)
}

// placeNode appends an empty node with the name and the transform of one in the document.
func (c *converter) placeNode(index integer, parent int) (int, error) {
	source := &c.doc.Nodes[index]
	name, key := string(source.Name), source.Name.or("node", index)
	transform, err := source.transform()
	switch {
	case err != nil:
		return 0, err
	case parent == model.None && c.root != nil:
		transform = *c.root
	case len(source.Matrix) == 0 || !isSheared(mgl32.Mat4(source.Matrix)):
	case c.targets[index]: // a clip replaces parts of one transform, and would not know of a second
		c.warn("the shear of %q is dropped, because a clip moves the node", key)
	default:
		return c.appendSheared(name, key, parent, mgl32.Mat4(source.Matrix))
	}
	return c.appendNode(name, key, parent, transform)
}

func (c *converter) appendNode(name, key string, parent int, transform geom.Transform) (int, error) {
	if len(c.out.Nodes) >= c.limits.nodes {
		return 0, tooMany("nodes", c.limits.nodes)
	}
	c.out.Nodes = append(c.out.Nodes, model.Node{
		Name: name, Key: key, Parent: parent, Transform: transform,
		Camera: model.None, Light: model.None, Skin: model.None,
	})
	return len(c.out.Nodes) - 1, nil
}

// checkRoom reports whether parts may be drawn so many more times.
func (c *converter) checkRoom(parts []model.Part, times int) (triangles int, err error) {
	if len(c.out.Parts)+len(parts)*times > c.limits.nodes {
		return 0, tooMany("parts", c.limits.nodes)
	}
	for _, part := range parts {
		triangles += len(c.out.Meshes[part.Mesh].Indices) / 3 * times
	}
	if c.triangles+triangles > c.limits.triangles {
		return 0, tooMany("triangles", c.limits.triangles)
	}
	return triangles, nil
}

func (c *converter) addParts(parts []model.Part, at int) error {
	triangles, err := c.checkRoom(parts, 1)
	if err != nil {
		return err
	}
	c.triangles += triangles
	for _, part := range parts {
		part.Node = at
		c.out.Parts = append(c.out.Parts, part)
	}
	return nil
}

// addInstances gives parent a child for each instance of EXT_mesh_gpu_instancing.
func (c *converter) addInstances(instances attributes, parent int, parts []model.Part) error {
	var tables [3]table
	count := 0
	for i, a := range []struct{ name, kind string }{{"TRANSLATION", "VEC3"}, {"ROTATION", "VEC4"}, {"SCALE", "VEC3"}} {
		var err error
		if tables[i], err = c.attribute(instances, a.name, count, a.kind); err != nil {
			return err
		}
		if count = max(count, tables[i].rows()); tables[i].rows() == 0 {
			tables[i] = table{}
		}
	}
	if count == 0 {
		return c.addParts(parts, parent)
	}
	if _, err := c.checkRoom(parts, count); err != nil {
		return err
	}
	owner := c.out.Nodes[parent]
	for i := range count {
		name := fmt.Sprintf("%s/%d", owner.Key, i)
		at, err := c.appendNode(name, name, parent, compose(tables[0].row(i), tables[1].row(i), tables[2].row(i)))
		if err == nil {
			err = c.spend(len(owner.Weights), floatBytes)
		}
		if err == nil {
			c.out.Nodes[at].Weights = slices.Clone(owner.Weights)
			err = c.addParts(parts, at)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (n *node) transform() (geom.Transform, error) {
	for _, field := range []struct {
		name      string
		has, want int
	}{{"matrix", len(n.Matrix), 16}, {"translation", len(n.Translation), 3}, {"rotation", len(n.Rotation), 4}, {"scale", len(n.Scale), 3}} {
		if field.has != 0 && field.has != field.want {
			return geom.Transform{}, fmt.Errorf("a %s needs %d numbers, but this has %d", field.name, field.want, field.has)
		}
	}
	if len(n.Matrix) > 0 && mgl32.Mat4(n.Matrix) != mgl32.Ident4() {
		return geom.Decompose(mgl32.Mat4(n.Matrix)), nil
	}
	return compose(n.Translation, n.Rotation, n.Scale), nil
}

// compose makes a transform of its parts, any of which may be empty.
func compose(translation, rotation, scale []float32) geom.Transform {
	t := geom.Identity()
	copy(t.Position[:], translation)
	copy(t.Scale[:], scale)
	var q mgl32.Vec4
	copy(q[:], rotation)
	if length := q.Len(); length > 0 && length < math.MaxFloat32 {
		t.Rotation = mgl32.Quat{W: q[3] / length, V: q.Vec3().Mul(1 / length)}
	}
	return t
}

// qualifyRepeatedNames tells two nodes called "wheel" apart by their parents,
// which survives reordering where a number would not.
func (c *converter) qualifyRepeatedNames() {
	uses := map[string]int{}
	for _, n := range c.out.Nodes {
		uses[n.Key]++
	}
	for i, n := range c.out.Nodes {
		if uses[n.Key] > 1 && n.Parent != model.None {
			c.out.Nodes[i].Key = c.out.Nodes[n.Parent].Name + "/" + n.Key
		}
	}
}

// checkRange refuses transforms that multiply up to more than float32 can work with.
func (c *converter) checkRange() error {
	for i, matrix := range c.out.Matrices() {
		for _, value := range matrix {
			if !(math.Abs(float64(value)) <= maxCoordinate) {
				return fmt.Errorf("the transform of %q is beyond the limit of %g", c.out.Nodes[i].Key, maxCoordinate)
			}
		}
	}
	return nil
}
