package entity

import (
	"iter"
	"reflect"
)

// anyTable is what a world needs of a table whose type it does not know.
type anyTable interface{ Remove(ID) }

// Table holds a world's components of one type, at most one for each entity.
// It is a sparse set: the values lie side by side for fast loops, and an array
// by slot finds an entity's row in one step.
type Table[T any] struct {
	world    *World
	ids      []ID     // by row
	values   []T      // by row
	rows     []uint32 // by slot; meaningful only where ids agrees
	onDrop   []func(*T)
	onChange []func(ID)
	seen     snapshot[T]
}

// TableOf returns the world's table for T, which it makes on first use. The
// result is good for as long as the world is.
func TableOf[T any](w *World) *Table[T] {
	key := reflect.TypeFor[T]()
	if i, ok := w.tableIndex[key]; ok {
		return w.tables[i].(*Table[T])
	}
	t := &Table[T]{world: w}
	w.tableIndex[key] = len(w.tables)
	w.tables = append(w.tables, t)
	return t
}

// Len returns the number of entities that have this component.
func (t *Table[T]) Len() int { return len(t.ids) }

// Set adds or replaces the component of id. It stores nothing and reports false
// if id is not alive, which includes an ID that is only reserved.
func (t *Table[T]) Set(id ID, value T) bool {
	if !t.world.Alive(id) {
		return false
	}
	t.changing(id)
	if row, ok := t.row(id); ok {
		t.drop(row)
		t.values[row] = value
		return true
	}
	if missing := id.Index() + 1 - len(t.rows); missing > 0 {
		t.rows = append(t.rows, make([]uint32, missing)...)
	}
	t.rows[id.slot()] = uint32(len(t.ids))
	t.ids = append(t.ids, id)
	t.values = append(t.values, value)
	return true
}

// Get returns the component of id, or nil if it has none or is not alive. The
// pointer is valid until this table next gains or loses a component, as it may
// in [World.Destroy]. Keep the ID, not the pointer.
func (t *Table[T]) Get(id ID) *T {
	if row, ok := t.row(id); ok {
		return &t.values[row]
	}
	return nil
}

// Remove takes the component from id, if it has one.
func (t *Table[T]) Remove(id ID) {
	row, ok := t.row(id)
	if !ok {
		return
	}
	t.changing(id)
	t.drop(row)
	last := len(t.ids) - 1
	t.ids[row], t.values[row] = t.ids[last], t.values[last]
	t.rows[t.ids[row].slot()] = row
	clear(t.values[last:]) // let go of whatever the value points to
	t.ids, t.values = t.ids[:last], t.values[:last]
}

// OnDrop has release called with each value that leaves the table: replaced,
// removed, or destroyed with its entity. It must not change the world.
func (t *Table[T]) OnDrop(release func(*T)) { t.onDrop = append(t.onDrop, release) }

// OnChange has note called just before an entity's component is set or removed.
// Writing through a pointer does not call it. It must not change the world.
func (t *Table[T]) OnChange(note func(ID)) { t.onChange = append(t.onChange, note) }

func (t *Table[T]) changing(id ID) {
	for _, note := range t.onChange {
		note(id)
	}
}

func (t *Table[T]) drop(row uint32) {
	for _, release := range t.onDrop {
		release(&t.values[row])
	}
}

// All yields the components in the order in which they were added, except that
// a removal moves the last one into the gap. The pointers are those of
// [Table.Get].
//
// The loop may change values, transforms, parents and other tables. It may
// remove the component that it has just been given, and add components, which
// it will visit too. Removing others, as destroying an entity with children
// can, may make it miss some.
func (t *Table[T]) All() iter.Seq2[ID, *T] {
	return func(yield func(ID, *T) bool) {
		for row := 0; row < len(t.ids); {
			id := t.ids[row]
			if !yield(id, &t.values[row]) {
				return
			}
			if row < len(t.ids) && t.ids[row] == id { // or else another has taken this row
				row++
			}
		}
	}
}

func (t *Table[T]) row(id ID) (uint32, bool) {
	if uint(id.slot()) >= uint(len(t.rows)) {
		return 0, false
	}
	row := t.rows[id.slot()]
	return row, int(row) < len(t.ids) && t.ids[row] == id
}
