package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/internal/codec"
	"github.com/cairn/cairn/internal/base/jsontext"
	"github.com/cairn/cairn/internal/base/spelling"
)

type writer struct {
	jsontext.Writer
	assets   *codec.Assets
	ids      map[key]key
	sections []section // reused from one entity to the next
}

// section is a component, a patch or a setting. Without a type, it is an unknown one.
type section struct {
	name    string
	typ     encoder
	data    any // nil for a patch that removes its component
	only    codec.Fields
	unknown *codec.Unknown
}

// write returns the text of the scene, with paths that start from folder.
func (d *Document) write(folder string) ([]byte, error) {
	// A model may be half way through becoming entities, and so may an edit.
	d.scene.ApplyQueues()
	d.Update()

	list, kept := d.toSave()
	w := d.newWriter(sceneFormat, folder, d.uuids, ownIDs(list, kept))
	d.extra.Encode(&w.Writer, w.assets)
	for i, s := range d.settings {
		data := s.capture()
		if d.play != nil && i < len(d.play.settings) && s.Undoable() {
			data = d.play.settings[i]
		}
		w.sections = append(w.sections, section{name: s.Name(), typ: s, data: data})
	}
	if err := w.flushSections(settingsField, d.extra.Inside(settingsField)); err != nil {
		return nil, fmt.Errorf("settings: %w", err)
	}
	return w.finish(list, kept)
}

// newWriter begins a file. Ids gives the id that each key has there. A reference to any other key is written as null.
func (d *Document) newWriter(f format, folder string, uuids map[asset.ID]string, ids map[key]key) *writer {
	w := &writer{assets: codec.NewAssets(d.library, folder, uuids), ids: ids}
	w.assets.IDOf = func(k int64) int64 { return int64(ids[key(k)]) }
	w.Object(jsontext.Indented)
	w.Name(formatField)
	w.String(f.name)
	w.Name(versionField)
	w.Int(f.version)
	return w
}

// ownIDs gives the kept entities of a list their keys as ids.
func ownIDs(list []snapshot, kept []int) map[key]key {
	ids := make(map[key]key, len(kept))
	for _, i := range kept {
		ids[list[i].key] = list[i].key
	}
	return ids
}

// finish writes the kept entities of a folded list, and returns the whole text.
func (w *writer) finish(list []snapshot, kept []int) ([]byte, error) {
	owners := map[*instance]key{}
	for _, i := range kept {
		if p := list[i].placement; p != nil {
			owners[p.instance] = w.ids[list[i].key]
		}
	}
	w.Name(entitiesField)
	w.Array(jsontext.Indented)
	for _, i := range kept {
		s, parent := &list[i], key(0)
		if s.parent != outside {
			parent = w.ids[list[s.parent].key]
		}
		if err := w.entity(s, parent, owners); err != nil {
			return nil, fmt.Errorf("entity %d %q: %w", s.key, s.name, err)
		}
	}
	w.End()
	w.End()
	return w.Bytes(), nil
}

// toSave returns the lasting scene, folded, and the indices of the entities that its file holds. Each of those has a key.
func (d *Document) toSave() (list []snapshot, kept []int) {
	if d.play != nil {
		list = slices.Clone(d.play.entities)
		return list, fold(list, nil)
	}
	list, _ = d.capture(entity.None)
	ids, kept := slices.Collect(d.walk(entity.None)), fold(list, nil)
	for _, i := range kept {
		list[i].key = d.keys.of(ids[i])
	}
	return list, kept
}

func (w *writer) entity(s *snapshot, parent key, owners map[*instance]key) error {
	w.Object(jsontext.Indented)
	w.Name(idField)
	w.Int(int64(w.ids[s.key]))
	if parent != 0 {
		w.Name(parentField)
		w.Int(int64(parent))
	}
	w.text(nameField, s.name)
	if err := w.transform(s.local); err != nil {
		return err
	}
	s.extra.Encode(&w.Writer, w.assets)
	if err := w.override(s, owners); err != nil {
		return err
	}
	for _, v := range s.values {
		w.sections = append(w.sections, section{name: v.kind.Name(), typ: v.kind, data: v.data})
	}
	if err := w.flushSections(componentsField, s.extra.Inside(componentsField)); err != nil {
		return err
	}
	w.End()
	return nil
}

// text writes a field unless it is empty.
func (w *writer) text(field, value string) {
	if value != "" {
		w.Name(field)
		w.String(spelling.ToUTF8(value)) // it may be the name of a file
	}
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

// flushSections writes the gathered sections and the unknown ones as one object. They
// go by name, so that the order does not depend on which of them a program knows.
func (w *writer) flushSections(field string, extra *codec.Extra) error {
	sections, unknown := w.sections, extra.Unknown()
	for i := range unknown {
		sections = append(sections, section{name: unknown[i].Name, unknown: &unknown[i]})
	}
	w.sections = sections[:0]
	if len(sections) == 0 {
		return nil
	}
	slices.SortStableFunc(sections, func(a, b section) int { return strings.Compare(a.name, b.name) })
	// What was registered after the file was opened may be there twice. The known one is first.
	sections = slices.CompactFunc(sections, func(a, b section) bool { return a.name == b.name })

	w.Name(field)
	w.Object(jsontext.Indented)
	for _, p := range sections {
		w.Name(p.name)
		if p.typ == nil {
			p.unknown.Encode(&w.Writer, w.assets)
		} else if p.data == nil {
			w.Literal("null")
		} else if err := p.typ.encode(&w.Writer, p.data, p.only, extra.Inside(p.name), w.assets); err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
	}
	w.End()
	return nil
}
