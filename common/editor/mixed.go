package editor

import (
	"bytes"
	"encoding"
	"hash/crc32"
	"reflect"
	"slices"
	"strconv"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
)

// A value is mixed if it differs between the selected entities. The Inspector shows the active entity's
// component with its mixed values marked, and copies only the values that the user edits to the others.
//
// Widgets are plain functions that a custom inspector may call, so they learn what is
// mixed from marks in the ImGui window's storage. A mark lasts for one call of a widget.

const (
	mixedText = "—"

	unmarked, markedMixed, markedEntered = 0, 1, 2
)

func markKey(label string) imgui.ID { return imgui.ID(crc32.ChecksumIEEE([]byte(label))) }

func setMark(label string, mark int32) { imgui.StateStorage().SetInt(markKey(label), mark) }

func isMixed(label string) bool { return imgui.StateStorage().Int(markKey(label)) != unmarked }

// takeMark removes a mark, and reports whether the user has entered a value there.
func takeMark(label string) bool {
	entered := imgui.StateStorage().Int(markKey(label)) == markedEntered
	setMark(label, unmarked)
	return entered
}

// enterMixed says that the user has given a mixed value, even if it is the one that the active entity has.
func enterMixed(label string) bool {
	mixed := isMixed(label)
	if mixed {
		setMark(label, markedEntered)
	}
	return mixed
}

// relabel goes round a widget whose label is not the name of its field, and returns the function that ends it.
func relabel(field, label string) (end func()) {
	if !isMixed(field) {
		return func() {}
	}
	setMark(label, markedMixed)
	return func() {
		if takeMark(label) {
			enterMixed(field)
		}
	}
}

// confirmed reports whether Enter has just ended the typing in a mixed field. ImGui reports that only if the value is new.
func confirmed(label string) bool {
	return imgui.IsItemDeactivated() && (imgui.IsKeyPressedBool(imgui.KeyEnter) || imgui.IsKeyPressedBool(imgui.KeyKeypadEnter)) && enterMixed(label)
}

// formatOf returns the format of a number, which shows none if the value is mixed.
func formatOf(label, format string) string {
	if isMixed(label) {
		return mixedText
	}
	return format
}

func axisLabel(label string, axis int) string { return label + "/" + "xyzw"[axis:axis+1] }

// leaf is a value inside a component that is edited as a whole: a number, one axis of a vector, a list or a reference.
type leaf struct {
	row, label   string // These differ only for an axis.
	path         []int  // of fields and elements
	offset, size uintptr

	mixed, edited bool
}

func (l *leaf) in(value reflect.Value) reflect.Value {
	for _, i := range l.path {
		if value.Kind() == reflect.Struct {
			value = value.Field(i)
		} else {
			value = value.Index(i)
		}
	}
	return value
}

// memoryOf returns the bytes of an addressable value. Comparing them is many times quicker than reflection.
func memoryOf(value reflect.Value) []byte {
	return unsafe.Slice((*byte)(value.Addr().UnsafePointer()), value.Type().Size())
}

func (l *leaf) sameBytes(a, b []byte) bool {
	return bytes.Equal(a[l.offset:][:l.size], b[l.offset:][:l.size])
}

func (l *leaf) differs(a, b reflect.Value) bool {
	x, y := l.in(a), l.in(b)
	if x.Type().Comparable() {
		return !x.Equal(y)
	}
	return !reflect.DeepEqual(x.Interface(), y.Interface())
}

func isLeaf(t reflect.Type) bool {
	return t.Kind() != reflect.Struct && t.Kind() != reflect.Array || t == reflect.TypeFor[asset.Ref]() ||
		reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextMarshaler]())
}

func isVector(t reflect.Type) bool {
	return t.Kind() == reflect.Array && t.Elem() == reflect.TypeFor[float32]() && t.Len() >= 2 && t.Len() <= 4
}

// leavesOf lists the leaves of a value that is at some place in a component, with the labels that its widgets have.
func leavesOf(t reflect.Type, at leaf) (leaves []leaf) {
	inner := func(i int, offset uintptr, label string) leaf {
		return leaf{row: label, label: label, path: append(slices.Clip(at.path), i), offset: at.offset + offset}
	}
	switch {
	case isLeaf(t):
		at.size = t.Size()
		return []leaf{at}
	case t.Kind() == reflect.Array:
		for i := range t.Len() {
			element := inner(i, uintptr(i)*t.Elem().Size(), at.label+" "+strconv.Itoa(i+1))
			if isVector(t) {
				element.row, element.label = at.label, axisLabel(at.label, i)
			}
			leaves = append(leaves, leavesOf(t.Elem(), element)...)
		}
	default:
		for i := range t.NumField() {
			field := t.Field(i)
			label := title(field.Name)
			if field.Tag.Get("edit") == "negated" {
				label = title(field.Tag.Get("json"))
			}
			if field.IsExported() || field.Anonymous && field.Type.Kind() == reflect.Struct {
				leaves = append(leaves, leavesOf(field.Type, inner(i, field.Offset, label))...)
			}
		}
	}
	return leaves
}

// shared is a component that several entities all have.
type shared struct {
	kind   edit.AnyKind
	leaves []leaf
	shown  reflect.Value // the copy that the widgets are editing
}

// compare returns a component of some entities with its mixed values found, or nil if one of them lacks it.
func compare(kind edit.AnyKind, active entity.ID, ids []entity.ID) (s *shared) {
	kind.Edit(active, func(own reflect.Value) bool {
		label := title(kind.Name())
		leaves := leavesOf(own.Type(), leaf{row: label, label: label})
		common := kind.ReadAll(ids, func(other reflect.Value) {
			ours, theirs := memoryOf(own), memoryOf(other)
			if bytes.Equal(ours, theirs) {
				return
			}
			for i := range leaves {
				l := &leaves[i]
				l.mixed = l.mixed || !l.sameBytes(ours, theirs) && l.differs(own, other)
			}
		})
		if common {
			s = &shared{kind: kind, leaves: leaves}
		}
		return false
	})
	return s
}

// mixedWithin returns the mixed leaves of a part of the shown component.
func (s *shared) mixedWithin(part reflect.Value) (found []*leaf) {
	start := part.UnsafeAddr() - s.shown.UnsafeAddr()
	for i := range s.leaves {
		if l := &s.leaves[i]; l.mixed && l.offset >= start && l.offset-start < part.Type().Size() {
			found = append(found, l)
		}
	}
	return found
}

// editShared shows the widgets of the active entity's component, and gives what they change to all the entities.
func (e *Editor) editShared(s *shared, active entity.ID, ids []entity.ID) {
	label := title(s.kind.Name())
	s.kind.Edit(active, func(value reflect.Value) bool {
		s.shown, e.shared = value, s
		changed := e.inspectMarked(label, value, "")
		e.shared = nil
		var edited []leaf
		s.kind.ReadAll([]entity.ID{active}, func(old reflect.Value) {
			for i := range s.leaves {
				l := &s.leaves[i]
				if changed && (l.edited || l.differs(old, value)) {
					l.mixed, edited = false, append(edited, *l)
				}
				l.edited = false
			}
		})
		if len(edited) > 0 {
			e.change("Change " + label)
			s.kind.EditAll(ids, func(other reflect.Value) bool {
				for i := range edited {
					edited[i].in(other).Set(edited[i].in(value))
				}
				return true
			})
		}
		return false
	})
}

// inspectMarked is inspectValue, with marks on the values that are mixed.
func (e *Editor) inspectMarked(label string, value reflect.Value, tag reflect.StructTag) bool {
	t := value.Type()
	if e.shared == nil || !isLeaf(t) && !isVector(t) && e.inspectors[t] == nil {
		return e.inspectValue(label, value, tag)
	}
	mixed := e.shared.mixedWithin(value)
	for _, l := range mixed {
		setMark(l.row, markedMixed)
		setMark(l.label, markedMixed)
	}
	changed := e.inspectValue(label, value, tag)
	for _, l := range mixed {
		l.edited = takeMark(l.label) || l.edited || changed && isLeaf(t)
		setMark(l.row, unmarked)
	}
	return changed
}

// offerMixed goes round the chooser of an asset, and returns the function that ends it. While the reference
// is mixed, the chooser is given one that is in no list, so that choosing the active entity's asset is a change too.
func (e *Editor) offerMixed(label string, ref *asset.Ref) (end func()) {
	var mixed []*leaf
	if e.shared != nil {
		mixed = e.shared.mixedWithin(reflect.ValueOf(ref).Elem())
	}
	if len(mixed) == 0 && !isMixed(label) {
		return func() {}
	}
	own, unlisted := *ref, asset.Ref{Key: mixedText}
	*ref = unlisted
	setMark(label, markedMixed)
	return func() {
		setMark(label, unmarked)
		switch {
		case *ref == unlisted:
			*ref = own
		case len(mixed) > 0:
			mixed[0].edited = true
		default:
			setMark(label, markedEntered) // Whoever marked the label takes the mark.
		}
	}
}
