// Package edit makes a world of entities into a document: one that has
// components known by name, undo, a selection and a file. It knows no user
// interface. docs/scenes.md describes the file.
//
// Every entity is part of the document, whoever spawned it, unless it is
// [Transient]. Only registered components are saved, duplicated, and brought
// back by undo. A subtree that comes from a [Template], such as a model's
// nodes, is saved as its differences from that template.
//
// An edit that adds or removes entities waits for [Document.Update], so it is
// safe in any loop. Other edits take effect at once, unless one is waiting
// already: then they queue behind it, so that all happen in the order given.
// An entity that undo brings back has a new ID, and references to it get that ID.
//
// A Document is for the frame goroutine only.
package edit

import (
	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit/internal/autosave"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/internal/codec"
	"github.com/cairn/cairn/common/internal/restpose"
)

// Scene is the owner of the queues through which entities come and go.
type Scene interface {
	Spawn(parent entity.ID, local geom.Transform, components ...func(*entity.World, entity.ID)) entity.ID
	Remove(entity.ID)
	ApplyQueues()
}

// Name is the component that labels an entity. It is optional, and need not be unique.
type Name string

// Transient is the component that keeps an entity and its subtree out of the
// document. They are not saved or edited, and survive New and Open.
type Transient struct{}

// Document is a scene that is being edited. Make one with [NewDocument].
type Document struct {
	world   *entity.World
	scene   Scene
	library *asset.Library

	names      *entity.Table[Name]
	transients *entity.Table[Transient]
	rests      *entity.Table[restpose.Pose]
	extras     *entity.Table[*codec.Extra] // what the file said of an entity that this program does not understand
	placements *entity.Table[*placement]
	links      *entity.Table[*link]
	keys       keys

	kinds    []AnyKind
	settings []AnySettings
	prefabs  *Prefabs // nil in a program that has none

	suspended []*suspended // the scenes that wait while a prefab is edited, outermost first

	history  history
	noted    []*placement // the instances that the change being made depends on
	revision uint64

	selection selection
	nameIndex nameIndex

	play     *play // nil while stopped
	willPlay bool  // the document is playing once the waiting edits are made
	onStop   []func()
	askStop  func(then func()) // nil if there is nobody to ask

	waiting     []func()
	updating    bool
	willBeDirty bool // the answer of Dirty while edits wait

	path   string
	onDisk onDisk
	extra  *codec.Extra        // of the file as a whole
	uuids  map[asset.ID]string // as the file gave them

	backup         *autosave.Slot
	backupRevision uint64
}

// NewDocument returns an untitled document that holds whatever is in the world.
// Register components and settings before opening a file.
func NewDocument(w *entity.World, scene Scene, library *asset.Library) *Document {
	d := &Document{
		world: w, scene: scene, library: library,
		names:      entity.TableOf[Name](w),
		transients: entity.TableOf[Transient](w),
		rests:      entity.TableOf[restpose.Pose](w),
		extras:     entity.TableOf[*codec.Extra](w),
		placements: entity.TableOf[*placement](w),
		links:      entity.TableOf[*link](w),
		uuids:      map[asset.ID]string{},
		keys:       newKeys(entity.TableOf[key](w)),
	}
	d.names.OnChange(d.nameIndex.noteRenamed)
	return d
}

// Update makes the edits that are waiting. Call it once at the top of a frame,
// right after the scene's ApplyQueues. With none it allocates nothing.
func (d *Document) Update() {
	defer func() { d.nameIndex = nameIndex{} }()
	if len(d.waiting) == 0 && !d.prefabs.due() {
		return
	}
	d.scene.ApplyQueues()
	d.updating = true
	for i := 0; i < len(d.waiting) || d.prefabs.due(); { // a component's load function may add more
		if i < len(d.waiting) {
			d.waiting[i]()
			i++
		} else {
			d.prefabs.update()
		}
	}
	d.mendReferences()
	d.waiting, d.updating = nil, false
}

// later leaves an action for Update.
func (d *Document) later(action func()) {
	d.willBeDirty = d.Dirty()
	d.waiting = append(d.waiting, action)
}

// now makes the edits that are waiting, and then runs an action that may add and remove entities.
func (d *Document) now(action func() error) (err error) {
	d.scene.ApplyQueues()
	d.Update()
	d.later(func() { err = action() })
	d.Update()
	return err
}

// inTurn runs an action now, unless others are waiting.
func (d *Document) inTurn(action func()) {
	if len(d.waiting) == 0 {
		action()
		return
	}
	d.later(action)
}

// edit runs an action on an entity in its turn, if that is then part of the document.
func (d *Document) edit(id entity.ID, action func()) {
	d.inTurn(func() {
		if d.Contains(id) {
			action()
		}
	})
	d.willBeDirty = true
}

// World returns the world that the document edits.
func (d *Document) World() *entity.World { return d.world }

// Library returns the library in which the document finds assets.
func (d *Document) Library() *asset.Library { return d.library }

// Revision returns a number that changes with every edit, undo, redo, Stop, New and
// Open. For entities that other code adds or removes, see [entity.World.Revision].
func (d *Document) Revision() uint64 { return d.revision }

// Contains reports whether id is alive, and neither it nor an ancestor is [Transient].
func (d *Document) Contains(id entity.ID) bool {
	for above := id; above != entity.None && d.transients.Len() > 0; above = d.world.Parent(above) {
		if d.transients.Get(above) != nil {
			return false
		}
	}
	return d.world.Alive(id)
}

// Name returns the name of id, or "" if it has none.
func (d *Document) Name(id entity.ID) string {
	if name := d.names.Get(id); name != nil {
		return string(*name)
	}
	return ""
}

// Unknown returns the names of the components that id has in the file, but
// that nothing has registered. They are kept as they are.
func (d *Document) Unknown(id entity.ID) []string {
	var names []string
	for _, u := range d.extraOf(id).Inside(componentsField).Unknown() {
		names = append(names, u.Name)
	}
	return names
}

func (d *Document) extraOf(id entity.ID) *codec.Extra { return held(d.extras, id) }
