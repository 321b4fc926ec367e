package edit

import (
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/internal/base/jsontext"
)

// originField names the opening of a scene that entities were copied from. Only there do their ids mean anything.
const originField = "origin"

var clipboardFormat = format{"cairn-entities", "copy of entities", 1, []string{formatField, versionField, originField, entitiesField}}

// Copy returns the subtrees of some entities as text for the clipboard, which [Document.Paste] takes in any document.
// Like [Document.Save], it first makes the edits that are waiting, and is not for use in a loop over the world.
func (d *Document) Copy(ids []entity.ID) (text string, err error) {
	err = d.now(func() error {
		var list []snapshot
		for _, top := range d.topmost(ids) {
			start := len(list)
			list = append(list, d.captureWithKeys(top)...)
			for i := start + 1; i < len(list); i++ {
				list[i].parent += start
			}
			list[start].local = d.poseInWorld(top)
		}
		if len(list) == 0 {
			return errors.New("there is nothing to copy")
		}
		kept := fold(list, d.savedTargets())
		written := ownIDs(list, kept)
		for target := range targetsOf(list) {
			if d.keys.holder(target) != entity.None {
				written[target] = target
			}
		}
		if d.keys.origin == "" {
			d.keys.origin = rand.Text()
		}
		w := d.newWriter(clipboardFormat, "", d.uuids, written)
		w.text(originField, d.keys.origin)
		data, err := w.finish(list, kept)
		text = string(data)
		return err
	})
	return text, err
}

// poseInWorld returns the authored transform that an entity would have as a root.
func (d *Document) poseInWorld(id entity.ID) geom.Transform {
	if d.world.Parent(id) == entity.None {
		return d.Transform(id)
	}
	matrix := mgl32.Ident4()
	for above := id; above != entity.None; above = d.world.Parent(above) {
		matrix = d.Transform(above).Matrix().Mul4(matrix)
	}
	if pose, ok := tidy(geom.Decompose(matrix)); ok {
		return pose
	}
	return d.Transform(id)
}

// Paste adds the entities of a text from [Document.Copy] as roots, where they were in their world, and selects them.
// It is one undo step. References to entities that were not copied are kept only in the scene that they came from.
func (d *Document) Paste(text string) error {
	root, err := jsontext.Parse([]byte(text))
	if name, _ := root.Member(formatField).Text(); err != nil || name != clipboardFormat.name {
		return errors.New("cannot paste: the clipboard holds no entities")
	}
	c, err := d.readAs(clipboardFormat, []byte(text), "")
	if err != nil {
		return fmt.Errorf("cannot paste: clipboard:%w", err)
	}
	for _, s := range c.entities {
		for _, v := range s.values {
			if prefab, ok := v.data.(*Prefab); ok && d.prefabs != nil {
				if err := d.prefabs.CanPlace(prefab.File); err != nil {
					return fmt.Errorf("cannot paste: %w", err)
				}
			}
		}
	}
	c.report.Give("clipboard")
	origin, _ := root.Member(originField).Text()
	d.later(func() { d.together("Paste", func() { d.paste(c, origin != "" && origin == d.keys.origin) }) })
	d.willBeDirty = true
	return nil
}

func (d *Document) paste(c *contents, sameScene bool) {
	list := c.entities
	if !sameScene {
		d.clearOuterReferences(list)
	}
	// Entities that were cut keep their names and get their keys back, and with the keys the references that led to them.
	wasCut := sameScene && d.play == nil
	for _, s := range list {
		wasCut = wasCut && d.keys.holder(s.key) == entity.None
	}
	if !wasCut {
		d.rekey(list)
		for i := range list {
			if list[i].parent == outside {
				list[i].name = d.UniqueName(list[i].name)
			}
		}
	}
	for file, uuid := range c.uuids {
		if d.uuids[file] == "" {
			d.uuids[file] = uuid
		}
	}
	var tops []entity.ID
	ids := d.spawn(list, entity.None)
	d.scene.ApplyQueues()
	for i, id := range ids {
		if list[i].parent == outside {
			tops = append(tops, id)
			d.recordArrival("Paste", id, entity.None)
		}
	}
	d.SetSelection(tops...)
}

func (d *Document) clearOuterReferences(list []snapshot) {
	listed, cleared := keysIn(list), false
	to := keyMap(func(target key) key {
		if listed[target] {
			return target
		}
		cleared = true
		return 0
	})
	for i := range list {
		to.apply(&list[i])
	}
	if cleared {
		notice.Warn("what was pasted referred to entities that were not copied with it; those references are cleared")
	}
}
