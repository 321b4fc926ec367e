// Package editor is a stock scene editor for a ui.Layer and an edit.Document:
// hierarchy, inspector, assets, info and log panels, menus, dialogs and a gizmo.
//
// A program on the engine lists [Feature]. The programs of lessons 05 to 08 call [New].
//
// It knows no component. Whatever is registered with the document is shown field
// by field, as struct tags direct:
//
//	Color  mgl32.Vec3 `edit:"color"`  // linear, with three channels or four
//	Period float32    `range:"0.1,60"`
//	Mesh   asset.Ref  `edit:"mesh"`   // or material or picture; for an asset.ID, any asset.Kind, such as model or sound
//	Shape  string     `choices:"box,ball"`
//	Door   entity.ID                  // chosen from a list, dragged from the hierarchy, or picked in the scene
//	Cache  int        `edit:"-"`      // not shown
//
// [Inspect] replaces that for a type, and [ShowIcon] gives a component an icon.
package editor

import (
	"reflect"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/ui"
)

// Host is what the editor needs of a *host.Host.
type Host interface {
	Headless() bool
	Counts() gpu.Counts
	Timings() gpu.Timings
	OnClose(mayClose func() bool)
	Quit()
}

// Config is all that the editor knows of the program. Every field but the last three is required.
type Config struct {
	Host     Host
	Layer    *ui.Layer
	Document *edit.Document
	Assets   Assets
	Camera   *Camera

	// A program on the engine gives EngineCamera in place of Camera, and gets orthographic views.
	EngineCamera *render.Camera
	// InMenu reports whether a game's menu is open, so that a click in the scene selects nothing. It may be nil.
	InMenu func() bool

	// Pick returns the nearest entity at a point of the picture, which runs from (0, 0)
	// at the top left to (1, 1), and where it is hit. For None, that is any place on the ray.
	Pick func(point mgl32.Vec2) (entity.ID, mgl32.Vec3)
	// Bounds returns the box in the world of an entity that has a mesh.
	Bounds func(entity.ID) (geom.Box, bool)
	// Lens returns the lens of a camera entity, and nil for any other.
	Lens func(entity.ID) *Lens
	// Place brings an asset into the scene, at a place on an entity or on None.
	Place func(what asset.Ref, onto entity.ID, at mgl32.Vec3)

	// SaveOnExit points at the path, if any, to which the program will save, so that
	// closing the window need not ask. The editor empties it rather than let one
	// scene be saved over the file that another was opened from.
	SaveOnExit *string
	// Shared reports whether another window's editor has the same document.
	Shared func() bool
	// QuitAll asks every window of the program to close.
	QuitAll func()
}

// Editor is the state of the panels. Make one with [New].
type Editor struct {
	Config

	world      *entity.World
	library    *asset.Library
	names      *entity.Table[edit.Name]
	transients *entity.Table[edit.Transient]
	inspectors map[reflect.Type]func(reflect.Value) bool
	withheld   []string
	ownPanel   []edit.AnySettings
	icons      []iconSet
	assetIcons map[asset.Kind]Icon

	hierarchy   hierarchy
	targets     targetChooser
	editedParts editedParts
	angles      angles
	several     several
	shared      *shared // the component whose widgets are being built, if it is that of several entities
	marquee     marquee
	rightClick  rightClick
	adding      bool // Clicks and boxes select as they do with Ctrl held.
	landing     landing
	outerViews  []outerView // one for each prefab that has been entered
	shownIcons  []shownIcon
	shelf       shelf
	drafts      []*draft // This editor changed them last, so it saves them and asks about them.
	peers       *peers
	materials   materials
	emitters    edit.AnyKind // nil without AttachParticles
	files       files
	gizmo       gizmo
	through     through
	landscape   *landscape // nil if there is none
	log         log
	frameTimes  []float32

	orthoDistance *float32 // It points into EngineCamera, or else at a 0 that stays so.
	axisView      axisView
	parked        parkedView
	drag          drag
	grid          grid

	size           imgui.Vec2 // of the picture, in pixels
	viewProjection mgl32.Mat4
	hideIcons      bool
	playable       bool
	allGlow        bool // the program highlights every selected entity, and not only the active one
	spots          int  // how many Spot has given out from spotsFrom
	spotsFrom      Camera
	draggedAsset   asset.Ref

	changing      bool // an undo step is open
	changingWith  imgui.ID
	typing, modal bool
}

// The names of the panels that bring themselves to the front.
const hierarchyPanel, assetsPanel, logPanel = "Hierarchy", "Assets", "Log"

// New attaches the editor to the layer. Call Update every frame, and Close at the end.
func New(config Config) *Editor {
	world := config.Document.World()
	e := &Editor{
		Config: config, world: world, library: config.Document.Library(),
		names: entity.TableOf[edit.Name](world), transients: entity.TableOf[edit.Transient](world),
		inspectors: map[reflect.Type]func(reflect.Value) bool{},
		assetIcons: map[asset.Kind]Icon{},
		hierarchy:  hierarchy{open: map[entity.ID]bool{}, stale: true},
		shelf:      newShelf(),
	}
	for i, t := range tools {
		e.gizmo.steps[i] = t.step
	}
	e.adoptCamera()
	e.join(&peers{})
	Inspect(e, e.inspectRecipe)
	Inspect(e, inspectSky)

	e.Layer.Attach(ui.Panel{Name: hierarchyPanel, Dock: ui.Left, Build: e.buildHierarchy})
	e.Layer.Attach(ui.Panel{Name: "Info", Dock: ui.LeftBottom, Build: e.buildInfo})
	e.Layer.Attach(ui.Panel{Name: "Inspector", Dock: ui.Right, Build: e.buildInspector})
	e.Layer.Attach(ui.Panel{Name: "Scene", Dock: ui.Right, Build: e.buildSettings})
	e.Layer.Attach(ui.Panel{Name: assetsPanel, Dock: ui.Bottom, Build: e.buildAssets})
	e.Layer.Attach(ui.Panel{Name: logPanel, Dock: ui.Bottom, Build: e.buildLog})
	e.Layer.AttachMenu("File", e.fileMenu)
	e.Layer.AttachMenu("Edit", e.editMenu)
	e.Layer.AttachMenu("View", e.viewMenu)
	e.Layer.AttachMenu("View", func() {
		e.hideIcons = imgui.MenuItemBoolV("Icons", "", !e.hideIcons, true) != e.hideIcons
	})
	e.Layer.AttachOverlay(e.buildOverlay)
	e.Host.OnClose(e.mayClose)
	e.Document.AskBeforeStop(e.askBeforeStop)
	if !e.Host.Headless() {
		e.files.findRecoveries(e.library.Folder())
	}
	e.attachMaterials()
	return e
}

// Update does what must go on while the layer is hidden too. Call it once a
// frame, after the camera has moved and before the layer's Build. It takes the
// dropped files out of the layer's scene input.
func (e *Editor) Update(dt float32) {
	e.world.Update() // icons and the gizmo go where things are now
	e.noteFrame(dt)
	e.watchLog()
	e.takeDrops()
	e.autosave(dt)
	e.watchFile(dt)
	e.keepDraftsPlaying()
	e.followCamera()
	e.followAxisView()
	e.standPrefab()
	e.shelf.returnLoans(keptFrames)
	if e.Layer.Hidden() {
		e.endChange()
	}
}

// Close gives back the assets that the editor holds. Work that is neither saved
// nor given up by the user is autosaved, and offered by the next run.
func (e *Editor) Close() {
	e.leaveCamera()
	e.closeDrafts()
	e.join(&peers{})
	e.endChange()
	e.releaseGizmo()
	e.shelf.returnLoans(0)
	switch {
	case e.Host.Headless() || e.hasTwin():
	case e.Document.Dirty() && !e.files.discarded:
		report(e.Document.Autosave())
	default:
		e.Document.Close()
	}
}

func (e *Editor) buildOverlay() {
	e.typing = imgui.IsAnyItemActive() || e.gizmo.dragged != entity.None || e.marquee.open
	e.modal = e.modal || anyPopup() // the Escape that has just closed one is spent
	e.buildViewport()
	e.shortcuts()
	e.buildDialogs()
	e.buildStatus()
	e.modal = anyPopup()
	if id := imgui.InternalActiveID(); e.gizmo.dragged == entity.None && (id == 0 || id != e.changingWith) {
		e.endChange()
	}
}

// change comes before an edit by a widget or the gizmo. All that one of them
// does until it is let go is one undo step.
func (e *Editor) change(label string) {
	if !e.changing {
		e.Document.Begin(label)
		e.changing, e.changingWith = true, imgui.InternalActiveID()
	}
}

func (e *Editor) endChange() {
	if e.changing {
		e.Document.End()
		e.changing = false
	}
}

func report(err error) {
	if err != nil {
		notice.Error(err)
	}
}
