package editor

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
)

// space is what a drag needs to know of a parent. Siblings share one.
type space struct {
	toWorld, fromWorld mgl32.Mat4
	invertible         bool
	frame              geom.Transform
}

func spaceOf(parent mgl32.Mat4) *space {
	inverse, ok := geom.Inverse(parent)
	return &space{parent, inverse, ok, geom.Decompose(parent)}
}

// member is an entity as it was when a drag began.
type member struct {
	*space
	start    geom.Transform
	position mgl32.Vec3 // in the world
}

func memberOf(in *space, start geom.Transform) member {
	return member{in, start, pointIn(&in.toWorld, start.Position)}
}

// pointIn returns a point transformed by an affine matrix.
func pointIn(m *mgl32.Mat4, point mgl32.Vec3) mgl32.Vec3 {
	return directionIn(m, point).Add(mgl32.Vec3{m[12], m[13], m[14]})
}

// directionIn leaves out the matrix's translation. Unlike Mul4x1 it copies no matrix, which counts in a loop over a large selection.
func directionIn(m *mgl32.Mat4, v mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{m[0]*v[0] + m[4]*v[1] + m[8]*v[2], m[1]*v[0] + m[5]*v[1] + m[9]*v[2], m[2]*v[0] + m[6]*v[1] + m[10]*v[2]}
}

// motion is what has been done to a handle since a drag began, in the world's space.
type motion struct {
	tool    tool
	pivot   mgl32.Vec3
	shift   mgl32.Vec3
	turn    mgl32.Quat
	stretch mgl32.Mat4
}

func motionOf(with tool, from, to mgl32.Mat4) motion {
	m := motion{tool: with, pivot: from.Col(3).Vec3(), shift: to.Col(3).Sub(from.Col(3)).Vec3()}
	axes := from.Mat3().Mat4()
	m.turn = geom.Decompose(to).Rotation.Mul(geom.Decompose(from).Rotation.Conjugate())
	m.stretch = to.Mat3().Mat4().Mul4(axes.Transpose())
	return m
}

// follow returns the local transform that goes with a motion. A tool changes only
// what it must, so the rest keeps every digit. It fails if the entity cannot be put there.
func (m *motion) follow(of *member) (geom.Transform, bool) {
	local, shift, arm := of.start, m.shift, of.position.Sub(m.pivot)
	switch m.tool {
	case rotateTool:
		turn := of.frame.Rotation.Conjugate().Mul(m.turn).Mul(of.frame.Rotation)
		local.Rotation = mirrored(of.frame, turn).Mul(local.Rotation).Normalize()
		shift = m.turn.Rotate(arm).Sub(arm)
	case scaleTool:
		// A transform cannot hold shear, so each of the entity's own axes takes the length that the stretch would give it.
		axes := of.frame.Rotation.Mul(mirrored(of.frame, local.Rotation)).Mat4()
		for axis := range 3 {
			const noise = 1e-5 // in the length of an axis that was not scaled
			if factor := directionIn(&m.stretch, axes.Col(axis).Vec3()).Len(); mgl32.Abs(factor-1) > noise {
				local.Scale[axis] *= factor
			}
		}
		shift = directionIn(&m.stretch, arm).Sub(arm)
	}
	local.Position = local.Position.Add(directionIn(&of.fromWorld, shift))
	return local, of.invertible || shift == mgl32.Vec3{}
}

// gizmoDrag is the entities that the gizmo is moving.
type gizmoDrag struct {
	origin  mgl32.Mat4 // the handle when the drag began
	lead    member     // This is the entity that snaps to the grid. The others keep their distances from it.
	ids     []entity.ID
	members []member
	locals  []geom.Transform
}

// lead returns the topmost selected entity that is, or holds, the active one.
func (e *Editor) lead() (lead entity.ID) {
	for id := e.Document.Selected(); id != entity.None; id = e.world.Parent(id) {
		if e.Document.IsSelected(id) {
			lead = id
		}
	}
	return lead
}

// selectionHandle returns a handle with the lead's axes, at the centre of the box round the topmost entities' origins.
func (e *Editor) selectionHandle() mgl32.Mat4 {
	lead, tops := e.lead(), e.Document.TopmostSelected()
	handle := handleOf(e.world.Matrix(e.world.Parent(lead)), e.Document.Transform(lead))
	if len(tops) > 1 {
		box, parent, toWorld := geom.EmptyBox(), entity.None, mgl32.Ident4()
		for _, id := range tops {
			if next := e.world.Parent(id); next != parent {
				parent, toWorld = next, e.world.Matrix(next)
			}
			box = box.Extend(pointIn(&toWorld, e.Document.Transform(id).Position))
		}
		center := box.Center()
		for axis := 0; axis < 3 && e.gizmo.snap; axis++ { // A quarter turn about a grid point keeps everything on the grid.
			center[axis] = roundTo(center[axis], e.gizmo.steps[moveTool])
		}
		handle.SetCol(3, center.Vec4(1))
	}
	return handle
}

func (e *Editor) beginGizmoDrag(origin mgl32.Mat4) {
	d, spaces := &e.gizmo.drag, map[entity.ID]*space{}
	memberFor := func(id entity.ID) member {
		parent := e.world.Parent(id)
		if spaces[parent] == nil {
			spaces[parent] = spaceOf(e.world.Matrix(parent))
		}
		return memberOf(spaces[parent], e.Document.Transform(id))
	}
	d.origin, d.lead = origin, memberFor(e.lead())
	d.ids, d.members = append(d.ids[:0], e.Document.TopmostSelected()...), d.members[:0]
	for _, id := range d.ids {
		d.members = append(d.members, memberFor(id))
	}
}

// dragTo takes the dragged entities along with the handle, and reports whether the result was usable.
func (e *Editor) dragTo(handle mgl32.Mat4, snap bool) bool {
	g, d := &e.gizmo, &e.gizmo.drag
	if !finite(handle[:]...) {
		return false
	}
	m := motionOf(g.tool, d.origin, handle)
	d.locals = d.locals[:0]
	for i := range d.members {
		local, ok := m.follow(&d.members[i])
		if !ok {
			local = d.members[i].start
		} else if snap {
			local.Position = settle(local.Position, g.steps[moveTool])
			if g.tool == scaleTool && len(d.members) == 1 {
				local.Scale = snapScale(d.members[i].start.Scale, local.Scale, g.steps[scaleTool])
			}
		}
		d.locals = append(d.locals, local)
	}
	e.change(tools[g.tool].name)
	return e.Document.SetTransforms(d.ids, d.locals)
}

// snapMove returns a moved handle that puts the lead on the grid, along each axis in which it has moved.
// The grid has the world's origin, and the world's axes or else the handle's.
func (d *gizmoDrag) snapMove(handle mgl32.Mat4, local bool, step float32) mgl32.Mat4 {
	const noise = 1e-3 // as a fraction of the whole move, for an axis that is not being dragged
	axes, moved, place := mgl32.Ident4(), handle.Col(3).Sub(d.origin.Col(3)).Vec3(), d.origin.Col(3).Vec3()
	if local {
		axes = d.origin
	}
	for i := range 3 {
		axis := axes.Col(i).Vec3()
		if along, from := moved.Dot(axis), d.lead.position.Dot(axis); mgl32.Abs(along) > noise*moved.Len() {
			place = place.Add(axis.Mul(roundTo(from+along, step) - from))
		}
	}
	handle.SetCol(3, place.Vec4(1))
	return handle
}

// settle takes the rounding errors out of a position that is on the grid, so that 1.25 is not saved as 1.2500001.
func settle(position mgl32.Vec3, step float32) mgl32.Vec3 {
	const noise = 1e-5 // metres
	for axis, value := range position {
		if exact := roundTo(value, step); mgl32.Abs(exact-value) < noise {
			position[axis] = exact
		}
	}
	return position
}

// onGrid returns the place for something new. While Snap is on, that is the nearest point of the grid at the same height.
func (e *Editor) onGrid(at mgl32.Vec3) mgl32.Vec3 {
	if step := e.gizmo.steps[moveTool]; e.gizmo.snap {
		at[0], at[2] = roundTo(at[0], step), roundTo(at[2], step)
	}
	return at
}
