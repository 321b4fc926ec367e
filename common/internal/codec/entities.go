package codec

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/internal/base/jsontext"
)

// entityField is the only member of a reference to an entity. No Go field gets such a name, so
// a program can recognise a reference in a component that it does not know.
const entityField = "$entity"

// An entity.ID does not outlast its entity. So outside the world, a field of that type holds the
// target's key, which is its id in the file. This bit tells the two apart: no generation gets so high.
const keyBit entity.ID = 1 << 63

// FromKey returns what an entity.ID field holds to refer to a key. Zero gives None.
func FromKey(key int64) entity.ID {
	if key == 0 {
		return entity.None
	}
	return keyBit | entity.ID(key)
}

// ToKey is the reverse of [FromKey]. It returns zero for the ID of an entity in the world.
func ToKey(id entity.ID) int64 {
	if id&keyBit == 0 {
		return 0
	}
	return int64(id &^ keyBit)
}

// Refers reports whether the type has an entity.ID anywhere in it.
func (t *Type) Refers() bool {
	return t.form == entityRef || t.elem != nil && t.elem.Refers() || slices.ContainsFunc(t.fields, func(f field) bool { return f.Refers() })
}

// Entities visits each entity.ID in an addressable value.
func (t *Type) Entities(v reflect.Value, visit func(*entity.ID)) {
	switch {
	case t.form == entityRef:
		visit(pointer[entity.ID](v))
	case t.form == structure:
		for _, f := range t.fields {
			f.Entities(v.FieldByIndex(f.index), visit)
		}
	case t.elem != nil && t.elem.Refers():
		for i := range v.Len() {
			t.elem.Entities(v.Index(i), visit)
		}
	}
}

// MapEntities returns the extra with each reference to an entity replaced. If none changes, that is e itself.
func (e *Extra) MapEntities(to func(entity.ID) entity.ID) *Extra {
	if e == nil {
		return nil
	}
	mapped := &Extra{disputed: e.disputed}
	var changed bool
	mapped.unknown, changed = mapUnknown(e.unknown, to)
	for name, inner := range e.inside {
		next := inner.MapEntities(to)
		mapped, changed = mapped.Nest(name, next), changed || next != inner
	}
	if !changed {
		return e
	}
	return mapped
}

func mapUnknown(list []Unknown, to func(entity.ID) entity.ID) (mapped []Unknown, changed bool) {
	mapped = list
	for i, u := range list {
		var inside bool
		u.items, inside = mapUnknown(u.items, to)
		if u.target != entity.None {
			u.target = to(u.target)
		}
		if inside || u.target != list[i].target {
			if !changed {
				mapped, changed = slices.Clone(list), true
			}
			mapped[i] = u
		}
	}
	return mapped, changed
}

func isEntity(v jsontext.Value) bool {
	id := v.Member(entityField)
	if id.Kind() != jsontext.Number {
		return false
	}
	for name := range v.Members() {
		if name != entityField {
			return false
		}
	}
	_, err := id.Int(1, jsontext.MaxExact)
	return err == nil
}

// readEntity returns None for an id that the file lacks. If the id were kept, a new entity might get it.
func (a *Assets) readEntity(src jsontext.Value) (entity.ID, error) {
	if src.Kind() == jsontext.Null {
		return entity.None, nil
	}
	if !isEntity(src) {
		return entity.None, src.Errorf(`expected null or an entity's id, as in {%q: 7}`, entityField)
	}
	key, _ := src.Member(entityField).Int(1, jsontext.MaxExact) // isEntity has checked it.
	if a.HasEntity == nil || !a.HasEntity(key) {
		a.Report.Warn(src, fmt.Sprintf("no entity has the id %d, so this refers to nothing", key))
		return entity.None, nil
	}
	return FromKey(key), nil
}

func (a *Assets) writeEntity(w *jsontext.Writer, target entity.ID) {
	var id int64
	if key := ToKey(target); key != 0 && a.IDOf != nil {
		id = a.IDOf(key)
	}
	if id == 0 {
		w.Literal("null")
		return
	}
	w.Object(jsontext.OneLine)
	w.Name(entityField)
	w.Int(id)
	w.End()
}
