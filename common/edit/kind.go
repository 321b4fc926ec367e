package edit

import (
	"iter"
	"reflect"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/internal/codec"
	"github.com/cairn/cairn/common/internal/restpose"
	"github.com/cairn/cairn/internal/base/jsontext"
)

// AnyKind is a [Kind] whose type is not known, as a stock inspector sees it.
type AnyKind interface {
	Name() string
	Has(id entity.ID) bool
	Entities() iter.Seq[entity.ID]
	New() Value
	Add(id entity.ID)
	Remove(id entity.ID)
	Edit(id entity.ID, edit func(value reflect.Value) (changed bool))
	AddAll(ids []entity.ID)
	RemoveAll(ids []entity.ID)
	EditAll(ids []entity.ID, edit func(value reflect.Value) (changed bool))
	ReadAll(ids []entity.ID, read func(value reflect.Value)) bool

	capture(id entity.ID) Value
	put(id entity.ID, value Value)
	commit(id entity.ID, value Value)
	decode(src jsontext.Value, assets *codec.Assets) (Value, *codec.Extra, error)
	given(src jsontext.Value) codec.Fields
	diff(a, b Value) codec.Fields
	patched(base Value, p patch) Value
	refers() bool
	targets(id entity.ID, visit func(entity.ID))
	mend(id entity.ID)
	mapped(v Value, to func(entity.ID) entity.ID) Value
	encoder
}

// Value is a component on its way to [Document.Create]. Make one with [Kind.With].
type Value struct {
	kind AnyKind
	data any // an *S that is never changed, or nil for no component
}

func (v Value) equal(other Value) bool { return reflect.DeepEqual(v.data, other.data) }

// Kind is a registered type of component, whose plain form is S.
type Kind[S any] struct {
	plain[S]
	doc    *Document
	get    func(entity.ID) (S, bool)
	set    func(entity.ID, S)
	remove func(entity.ID)
	all    iter.Seq[entity.ID]
}

// Register has components of type T saved under a name, and returns the means
// to edit them. A new component is initial, and so are fields that a file lacks.
//
// T is made of booleans, numbers, strings, arrays, slices, structs, asset.ID,
// asset.Ref, entity.ID, and types with MarshalText and UnmarshalText. Fields that are
// unexported or tagged `json:"-"` are not saved. Register panics at any other
// type, and at a name that is taken.
//
// An entity.ID follows its target through saving, undo and duplication. While the target is gone, the ID is dead or None.
//
// A boolean that is tagged `json:"name" edit:"negated"` is saved and shown as its opposite, so that its zero value can mean true.
//
// Opening a file warns of a value outside its field's `range:"0,1"` or `choices:"a,b"` tag, and keeps
// it. To check fields in combination, give T, or any struct in it, a method Validate() error.
func Register[T any](d *Document, name string, initial T) *Kind[T] {
	return RegisterAs(d, name, initial, func(value *T) (T, bool) { return *value, true }, func(value T) T { return value })
}

// RegisterAs is [Register] for a component that holds handles, and so has a
// plain form S to be saved and edited. If save reports false, the document acts
// as if the entity had no such component. Load is called only for a value that
// enters the table, whose OnDrop must release what load acquires.
func RegisterAs[T, S any](d *Document, name string, initial S, save func(*T) (S, bool), load func(S) T) *Kind[S] {
	table := entity.TableOf[T](d.world)
	k := &Kind[S]{plain: newPlain(name, initial, d.Kind(name) != nil), doc: d, remove: table.Remove}
	k.get = func(id entity.ID) (value S, ok bool) {
		if component := table.Get(id); component != nil {
			return save(component)
		}
		return value, false
	}
	k.set = func(id entity.ID, value S) { table.Set(id, load(value)) }
	k.all = func(yield func(entity.ID) bool) {
		for id := range table.All() {
			if !yield(id) {
				return
			}
		}
	}
	d.kinds = append(d.kinds, k)
	return k
}

// Kinds returns the kinds in the order of registration. The list must not be changed.
func (d *Document) Kinds() []AnyKind { return d.kinds }

// Initial returns what a new component is.
func (k *Kind[S]) Initial() S { return *k.clone(k.initial) }

// New returns the initial component, for [Document.Create].
func (k *Kind[S]) New() Value { return k.With(k.initial) }

// Entities yields each entity that has this component.
func (k *Kind[S]) Entities() iter.Seq[entity.ID] { return k.all }

// Has reports whether id has this component.
func (k *Kind[S]) Has(id entity.ID) bool {
	_, ok := k.get(id)
	return ok
}

// Get returns a copy of the component of id, and whether it has one.
func (k *Kind[S]) Get(id entity.ID) (S, bool) {
	value, ok := k.get(id)
	if ok {
		value = *k.clone(value)
	}
	return value, ok
}

// With returns a component for [Document.Create].
func (k *Kind[S]) With(value S) Value {
	if data := k.clone(value); k.finite(data) {
		return Value{k, data}
	}
	return Value{kind: k}
}

// Set adds or replaces the component of id. It reports false, and does nothing, if a number is not finite.
func (k *Kind[S]) Set(id entity.ID, value S) bool {
	v := k.With(value)
	if v.data != nil {
		k.doc.edit(id, func() { k.commit(id, v) })
	}
	return v.data != nil
}

// Add gives id the initial component, unless it has one.
func (k *Kind[S]) Add(id entity.ID) {
	k.doc.edit(id, func() {
		if !k.Has(id) {
			k.commit(id, k.With(k.initial))
		}
	})
}

// Remove takes the component from id, if it has one.
func (k *Kind[S]) Remove(id entity.ID) { k.doc.edit(id, func() { k.commit(id, Value{kind: k}) }) }

// Edit calls edit with a settable copy of the component, if id has one, and
// sets the result if edit reports a change.
func (k *Kind[S]) Edit(id entity.ID, edit func(value reflect.Value) (changed bool)) {
	if value, ok := k.Get(id); ok && edit(reflected(&value)) {
		k.Set(id, value)
	}
}

func (k *Kind[S]) commit(id entity.ID, value Value) {
	value = k.mapped(value, k.doc.keyOfTarget)
	verb, old := "Edit ", k.capture(id)
	switch {
	case value.equal(old):
		return
	case old.data == nil:
		verb = "Add "
	case value.data == nil:
		verb = "Remove "
	}
	key := k.doc.watch(id)
	k.doc.commitValue(verb+k.name, target{key, k}, &componentChange{key, value})
}

func (k *Kind[S]) capture(id entity.ID) Value {
	if value, ok := k.get(id); ok {
		return k.mapped(Value{k, k.clone(value)}, k.doc.keyOfTarget)
	}
	return Value{kind: k}
}

func (k *Kind[S]) put(id entity.ID, value Value) {
	if value.data != nil {
		k.set(id, *k.clone(*k.mapped(value, k.doc.idOfTarget).data.(*S)))
		return
	}
	k.remove(id)
	restpose.Place(k.doc.world, id, k.doc.Transform(id)) // if this component animated the entity, it comes to rest
}

func (k *Kind[S]) decode(src jsontext.Value, assets *codec.Assets) (Value, *codec.Extra, error) {
	data, extra, err := k.decodeOver(k.initial, src, assets)
	return Value{k, data}, extra, err
}

func (k *Kind[S]) given(src jsontext.Value) codec.Fields { return k.codec.Given(src) }

func (k *Kind[S]) diff(a, b Value) codec.Fields {
	return k.codec.Diff(reflected(a.data), reflected(b.data))
}

func (k *Kind[S]) patched(base Value, p patch) Value {
	if p.data == nil {
		return p.Value
	}
	data := k.clone(*base.data.(*S))
	k.codec.CopyFields(reflected(data), reflected(p.data), p.fields)
	return Value{k, data}
}

type componentChange struct {
	key   key
	value Value
}

func (c *componentChange) swap(d *Document) {
	if id, kind := d.keys.find(c.key), c.value.kind; d.world.Alive(id) {
		old := kind.capture(id)
		kind.put(id, c.value)
		c.value = old
	}
}
