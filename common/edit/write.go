package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cairn/cairn/common/edit/internal/codec"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/internal/base/jsontext"
	"github.com/cairn/cairn/internal/base/spelling"
)

type writer struct {
	jsontext.Writer
	assets *codec.Assets
	parts  []part // reused from one entity to the next
}

// part is a component or a setting. Without a type, it is an unknown one.
type part struct {
	name string
	typ  interface {
		encode(w *jsontext.Writer, data any, extra *codec.Extra, assets *codec.Assets) error
	}
	data    any
	unknown *codec.Unknown
}

// write returns the text of the scene, with paths that start from folder.
func (d *Document) write(folder string) ([]byte, error) {
	// A model may be half way through becoming entities, and so may an edit.
	d.scene.ApplyQueues()
	d.Update()

	w := &writer{assets: codec.NewAssets(d.library, folder, d.uuids)}
	w.Object(jsontext.Indented)
	w.Name(formatField)
	w.String(formatName)
	w.Name(versionField)
	w.Int(formatVersion)
	d.extra.Encode(&w.Writer, w.assets)
	for i, s := range d.settings {
		data := s.capture()
		if d.play != nil && i < len(d.play.settings) && s.Undoable() {
			data = d.play.settings[i]
		}
		w.parts = append(w.parts, part{name: s.Name(), typ: s, data: data})
	}
	if err := w.flushParts(settingsField, d.extra.Inside(settingsField)); err != nil {
		return nil, fmt.Errorf("settings: %w", err)
	}
	w.Name(entitiesField)
	w.Array(jsontext.Indented)
	for s, parent := range d.toSave {
		if err := w.entity(s, parent); err != nil {
			return nil, fmt.Errorf("entity %d %q: %w", s.key, s.name, err)
		}
	}
	w.End()
	w.End()
	return w.Bytes(), nil
}

// toSave yields each entity of the lasting scene, with its parent's key. The snapshot is only lent.
func (d *Document) toSave(yield func(*snapshot, key) bool) {
	if d.play != nil {
		list := d.play.entities
		for i := range list {
			var parent key
			if list[i].parent != outside {
				parent = list[list[i].parent].key
			}
			if !yield(&list[i], parent) {
				return
			}
		}
		return
	}
	var s snapshot
	for id := range d.walk(entity.None) {
		s = snapshot{d.keys.of(id), outside, d.Name(id), d.Transform(id), d.valuesOf(id, s.values[:0]), d.extraOf(id)}
		if !yield(&s, d.keys.of(d.world.Parent(id))) {
			return
		}
	}
}

func (w *writer) entity(s *snapshot, parent key) error {
	w.Object(jsontext.Indented)
	w.Name(idField)
	w.Int(int64(s.key))
	if parent != 0 {
		w.Name(parentField)
		w.Int(int64(parent))
	}
	if s.name != "" {
		w.Name(nameField)
		w.String(spelling.ToUTF8(s.name)) // it may be the name of a file
	}
	if err := w.transform(s.local); err != nil {
		return err
	}
	s.extra.Encode(&w.Writer, w.assets)
	for _, v := range s.values {
		w.parts = append(w.parts, part{name: v.kind.Name(), typ: v.kind, data: v.data})
	}
	if err := w.flushParts(componentsField, s.extra.Inside(componentsField)); err != nil {
		return err
	}
	w.End()
	return nil
}

func (w *writer) transform(local geom.Transform) error {
	local, ok := tidy(local)
	if !ok {
		return errors.New("its transform is not finite, or its rotation is zero")
	}
	identity := geom.Identity()
	if local.Position != identity.Position {
		w.Name(positionField)
		codec.EncodeVector(&w.Writer, local.Position[:])
	}
	if local.Rotation != identity.Rotation {
		w.Name(rotationField)
		codec.EncodeQuat(&w.Writer, local.Rotation)
	}
	if local.Scale != identity.Scale {
		w.Name(scaleField)
		codec.EncodeVector(&w.Writer, local.Scale[:])
	}
	return nil
}

// flushParts writes the gathered parts and the unknown ones as one object. They
// go by name, so that the order does not depend on which of them a program knows.
func (w *writer) flushParts(field string, extra *codec.Extra) error {
	parts, unknown := w.parts, extra.Unknown()
	for i := range unknown {
		parts = append(parts, part{name: unknown[i].Name, unknown: &unknown[i]})
	}
	w.parts = parts[:0]
	if len(parts) == 0 {
		return nil
	}
	slices.SortStableFunc(parts, func(a, b part) int { return strings.Compare(a.name, b.name) })
	// What was registered after the file was opened may be there twice. The known one is first.
	parts = slices.CompactFunc(parts, func(a, b part) bool { return a.name == b.name })

	w.Name(field)
	w.Object(jsontext.Indented)
	for _, p := range parts {
		w.Name(p.name)
		if p.typ == nil {
			p.unknown.Encode(&w.Writer, w.assets)
		} else if err := p.typ.encode(&w.Writer, p.data, extra.Inside(p.name), w.assets); err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
	}
	w.End()
	return nil
}
