package editor

import "github.com/cairn/cairn/common/entity"

// firstChildren returns an entity's first two children, or None for each that it lacks.
func (e *Editor) firstChildren(id entity.ID) (first, second entity.ID) {
	for child := range e.world.Children(id) {
		if first != entity.None {
			return first, child
		}
		first = child
	}
	return first, entity.None
}

// selectedAbove returns id if it is selected, or else its nearest selected ancestor, or else None.
func (e *Editor) selectedAbove(id entity.ID) entity.ID {
	for id != entity.None && !e.Document.IsSelected(id) {
		id = e.world.Parent(id)
	}
	return id
}

// within reports whether id is root or one of its descendants.
func (e *Editor) within(id, root entity.ID) bool {
	for id != entity.None && id != root {
		id = e.world.Parent(id)
	}
	return id != entity.None
}
