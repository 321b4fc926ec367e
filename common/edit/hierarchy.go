package edit

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/internal/restpose"
	"github.com/cairn/cairn/common/notice"
)

// position is a place in the hierarchy.
type position struct {
	parent, before key

	// A placeholder goes once it holds nothing. If the parent is one, these can bring it back.
	placeholder   *snapshot
	placeholderAt *position
}

func (d *Document) positionOf(id entity.ID) position {
	parent, next := d.world.Parent(id), d.world.NextSibling(id)
	for d.transients.Get(next) != nil {
		next = d.world.NextSibling(next)
	}
	at := position{parent: d.watch(parent), before: d.keys.watch(next)}
	if l := d.linkOf(parent); l != nil && l.placeholder {
		at.placeholder, at.placeholderAt = new(d.snapshotOf(parent)), new(d.positionOf(parent))
	}
	return at
}

// parentAt returns the parent that a position names. Other code may have removed it.
func (d *Document) parentAt(at position) entity.ID {
	if at.placeholder != nil && !d.world.Alive(d.keys.find(at.parent)) {
		d.spawn([]snapshot{*at.placeholder}, d.parentAt(*at.placeholderAt))
		d.scene.ApplyQueues()
	}
	return d.keys.find(at.parent)
}

// moveBefore puts id ahead of a sibling, or as near to there as the order of a template's parts allows.
func (d *Document) moveBefore(id, sibling entity.ID) {
	d.world.MoveBefore(id, sibling)
	if d.atHome(id) || d.atHome(sibling) {
		d.arrange(d.world.Parent(id))
	}
}

// arrange puts the parts that are at home under an entity first, in their template's order.
// The order of parts is the template's to decide, so a scene file does not hold it.
func (d *Document) arrange(parent entity.ID) {
	hasSeveral := d.world.NextSibling(d.world.FirstChild(parent)) != entity.None
	if !hasSeveral || d.linkOf(parent) == nil && d.placementOf(parent) == nil {
		return
	}
	children := slices.Collect(d.world.Children(parent))
	type place struct {
		rank int
		key  string // This orders the placeholders, which have no rank and come after the other parts.
	}
	places := make(map[entity.ID]place, len(children))
	for _, id := range children {
		switch l := d.linkOf(id); {
		case !d.atHome(id):
			places[id] = place{rank: math.MaxInt}
		case l.placeholder:
			places[id] = place{math.MaxInt - 1, l.name.key}
		default:
			places[id] = place{l.rank, l.name.key}
		}
	}
	byRank := func(a, b entity.ID) int {
		return cmp.Or(cmp.Compare(places[a].rank, places[b].rank), cmp.Compare(places[a].key, places[b].key))
	}
	if slices.IsSortedFunc(children, byRank) {
		return
	}
	slices.SortStableFunc(children, byRank)
	for _, id := range children {
		d.world.MoveBefore(id, entity.None)
	}
}

var (
	errNotInDocument = errors.New("cannot move the entity: it or its new parent is not part of the scene")
	errOutOfRange    = errors.New("cannot move the entity: its transform under that parent would not be finite")
)

// Reparent makes id a child of parent, or a root, and keeps its pose in the
// world. It goes ahead of the sibling before, or last for [entity.None].
//
// The parts of an instance stay ahead of their other siblings, in their template's order.
//
// It fails for a cycle, or a parent with a scale of zero. If it has to wait
// behind other edits, it returns nil and reports any failure as a notice.
func (d *Document) Reparent(id, parent, before entity.ID) error {
	if len(d.waiting) == 0 {
		return d.reparent(id, parent, before)
	}
	d.editLater(id, func() {
		if err := d.reparent(id, parent, before); err != nil {
			notice.Error(err)
		}
	})
	return nil
}

func (d *Document) reparent(id, parent, before entity.ID) error {
	return d.reparentAndOrder(id, parent, func() { d.moveBefore(id, before) })
}

// reparentAll sorts the parts that come home once, at the end. Sorting after each would take quadratic time.
func (d *Document) reparentAll(tops []entity.ID, parent, before entity.ID) (failure error) {
	for d.atHome(before) {
		before = d.world.NextSibling(before)
	}
	for _, id := range tops {
		if id == before {
			before = d.world.NextSibling(id)
		}
	}
	for _, id := range tops {
		if d.world.Parent(id) == parent && d.atHome(id) {
			continue
		}
		failure = cmp.Or(failure, d.reparentAndOrder(id, parent, func() {
			if d.atHome(id) { // At the front, it cannot become the sibling by which undo knows the place of another entity.
				d.world.MoveBefore(id, d.world.FirstChild(parent))
			} else {
				d.world.MoveBefore(id, before)
			}
		}))
	}
	d.arrange(parent)
	return failure
}

// keepDigits takes back what only rounding has changed in a transform, which would otherwise become an override.
func keepDigits(now, was geom.Transform) geom.Transform {
	const noise = 1e-6 // as a fraction
	for axis, scale := range was.Scale {
		if mgl32.Abs(now.Scale[axis]-scale) <= noise*mgl32.Abs(scale) {
			now.Scale[axis] = scale
		}
	}
	if now.Position.Sub(was.Position).Len() <= noise*was.Position.Len() {
		now.Position = was.Position
	}
	if min(now.Rotation.Sub(was.Rotation).Len(), now.Rotation.Add(was.Rotation).Len()) <= noise {
		now.Rotation = was.Rotation
	}
	return now
}

// reparentAndOrder calls order to put the entity in its place among its new siblings.
func (d *Document) reparentAndOrder(id, parent entity.ID, order func()) error {
	if !d.Contains(id) || parent != entity.None && !d.Contains(parent) {
		return errNotInDocument
	}
	defer func() { d.noted = nil }() // It may end with nothing to record.
	c := &positionChange{d.watch(id), d.positionOf(id), d.Transform(id)}
	restpose.Place(d.world, id, c.local)
	if err := d.world.Reparent(id, parent); err != nil {
		return err
	}
	local, ok := tidy(d.world.Local(id))
	if !ok {
		c.swap(d)
		return errOutOfRange
	}
	restpose.Place(d.world, id, keepDigits(local, c.local))
	order()
	if now := d.positionOf(id); now.parent != c.at.parent || now.before != c.at.before {
		s := d.record("Reparent", c)
		s.direct = s.direct && c.at.placeholder == nil && now.placeholder == nil
	}
	return nil
}

type positionChange struct {
	key   key
	at    position
	local geom.Transform
}

func (c *positionChange) swap(d *Document) {
	id := d.keys.find(c.key)
	if !d.world.Alive(id) {
		return
	}
	old := positionChange{c.key, d.positionOf(id), d.Transform(id)}
	if d.world.SetParent(id, d.parentAt(c.at)) == nil { // unless other code has removed the parent
		d.world.MoveBefore(id, d.keys.find(c.at.before))
		restpose.Place(d.world, id, c.local)
	}
	*c = old
}
