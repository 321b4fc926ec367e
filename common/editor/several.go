package editor

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/ui"
)

// several is what the Inspector knows of a selection of more than one entity.
type several struct {
	selection, edits uint64 // the revisions at which the entities were compared

	own, parts group      // The second holds the only part of each, if all are models of one part.
	mixed      [3][3]bool // by tool, which is the row of the transform, and by axis
	degrees    []mgl32.Vec3
	locals     []geom.Transform
}

// group is some entities, of which the last is shown, and the components that they have in common.
type group struct {
	ids    []entity.ID
	common []*shared
}

func (e *Editor) groupOf(ids []entity.ID) group {
	g := group{ids: ids}
	if len(ids) == 0 {
		return g
	}
	active := ids[len(ids)-1]
	source, _ := e.Document.Source(active)
	for _, kind := range e.Document.Kinds() {
		if kind == source {
			continue
		}
		if s := compare(kind, active, ids); s != nil {
			g.common = append(g.common, s)
		}
	}
	return g
}

// inspectSeveral is the Inspector of more than one entity.
func (e *Editor) inspectSeveral() {
	s, doc := &e.several, e.Document
	ui.Text(fmt.Sprintf("%d entities", len(doc.Selection())))
	if e.marquee.open { // The selection may change in every frame.
		return
	}
	// A drag edits in every frame, but knows what it has changed. Comparing can wait for its end.
	if s.selection != doc.SelectionRevision() || s.edits != doc.Revision() && !e.changing {
		e.compareSelection()
	}
	imgui.PushIDStr(fmt.Sprint(doc.Selected(), len(s.own.ids))) // Text that is half typed must not reach the next selection.
	defer imgui.PopID()
	e.inspectTransforms()
	e.inspectGroup("own", s.own)
	e.inspectGroup("parts", s.parts)
	imgui.Spacing()
	e.addComponent(s.own.ids, func(kind edit.AnyKind) bool {
		return slices.ContainsFunc(s.own.common, func(c *shared) bool { return c.kind == kind })
	})
}

func (e *Editor) compareSelection() {
	s, doc := &e.several, e.Document
	s.selection, s.edits = doc.SelectionRevision(), doc.Revision()
	s.own = e.groupOf(append(s.own.ids[:0], doc.Selection()...))

	parts := s.parts.ids[:0]
	for _, id := range s.own.ids {
		part := e.onlyPart(id)
		if part == entity.None || len(s.own.common) > 0 {
			parts = parts[:0]
			break
		}
		parts = append(parts, part)
	}
	s.parts = e.groupOf(parts)

	active, degrees := doc.Transform(doc.Selected()), e.anglesOf(doc.Selected()).degrees
	s.mixed, s.degrees = [3][3]bool{}, s.degrees[:0]
	for _, id := range s.own.ids {
		local, turned := doc.Transform(id), degrees
		if local.Rotation != active.Rotation {
			turned = toEuler(local.Rotation, degrees)
		}
		s.degrees = append(s.degrees, turned)
		for axis := range 3 {
			const noise = 0.005 // degrees
			s.mixed[moveTool][axis] = s.mixed[moveTool][axis] || local.Position[axis] != active.Position[axis]
			s.mixed[rotateTool][axis] = s.mixed[rotateTool][axis] || mgl32.Abs(turned[axis]-degrees[axis]) > noise
			s.mixed[scaleTool][axis] = s.mixed[scaleTool][axis] || local.Scale[axis] != active.Scale[axis]
		}
	}
}

func (e *Editor) inspectGroup(name string, g group) {
	imgui.PushIDStr(name)
	defer imgui.PopID()
	for _, s := range g.common {
		imgui.PushIDStr(s.kind.Name())
		if open, keep := componentHeader(title(s.kind.Name())); !keep {
			s.kind.RemoveAll(g.ids)
		} else if open {
			e.editShared(s, g.ids[len(g.ids)-1], g.ids)
		}
		imgui.PopID()
	}
}

func (e *Editor) inspectTransforms() {
	if !imgui.CollapsingHeaderTreeNodeFlagsV("Transform", imgui.TreeNodeFlagsDefaultOpen) {
		return
	}
	id := e.Document.Selected()
	local, a := e.Document.Transform(id), e.anglesOf(id)
	e.inspectAxes(moveTool, "Position", &local.Position)
	e.inspectAxes(rotateTool, "Rotation", &a.degrees)
	e.inspectAxes(scaleTool, "Scale", &local.Scale)
	a.rotation = e.Document.Transform(id).Rotation
}

// inspectAxes shows one row of the active entity's transform, and sets the axis that is edited on all the entities.
func (e *Editor) inspectAxes(row tool, label string, values *mgl32.Vec3) {
	s, before := &e.several, *values
	for axis, mixed := range s.mixed[row] {
		if mixed {
			setMark(label, markedMixed)
			setMark(axisLabel(label, axis), markedMixed)
		}
	}
	e.transformRow(row, label, values)
	setMark(label, unmarked)
	for axis, value := range values {
		if entered := takeMark(axisLabel(label, axis)); entered || value != before[axis] {
			e.setAxis(row, axis, value)
		}
	}
}

func (e *Editor) setAxis(row tool, axis int, value float32) {
	s := &e.several
	s.mixed[row][axis], s.locals = false, s.locals[:0]
	for i, id := range s.own.ids {
		local := e.Document.Transform(id)
		switch row {
		case moveTool:
			local.Position[axis] = value
		case rotateTool:
			s.degrees[i][axis] = value
			local.Rotation = fromEuler(s.degrees[i])
		case scaleTool:
			local.Scale[axis] = value
		}
		s.locals = append(s.locals, local)
	}
	e.change(tools[row].name)
	e.Document.SetTransforms(s.own.ids, s.locals)
}
