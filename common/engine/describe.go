package engine

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
)

// Icon is a small drawing by which an editor shows an entity that has no mesh.
type Icon int

// The icons.
const (
	NoIcon Icon = iota
	CubeIcon
	BulbIcon
	SunIcon
	SpotIcon
	CameraIcon
	SparkIcon
	SoundIcon
	ZoneIcon
	PersonIcon
	FlagIcon
)

// ComponentInfo tells an editor how to present a kind of component. All of it is optional.
type ComponentInfo struct {
	Icon     Icon
	MenuItem string       // the Add menu has an item of this name, which makes an entity with the component
	MenuWith []edit.Value // that entity also gets these components
	Internal bool         // the inspector does not offer to add it

	// Each cube and sphere from the Add menu gets the component that ForShape returns. The shape is "box" or "sphere".
	ForShape func(shape string) edit.Value

	// A file of the kind Asset that is placed in the scene becomes an entity with the component that FromFile returns.
	Asset    asset.Kind
	FromFile func(asset.ID) edit.Value
	// Preload builds what the component makes of such a file, for a level that is loading, and keeps it until release is called.
	Preload func(asset.ID) (release func())
}

// Describe sets what an editor is told of a kind of component.
func (s *Scene) Describe(kind edit.AnyKind, info ComponentInfo) { s.infos[kind] = info }

// Info returns what [Scene.Describe] was told.
func (s *Scene) Info(kind edit.AnyKind) ComponentInfo { return s.infos[kind] }

// OnPlace makes [Scene.Place] hand a kind of file to a function, and make no entity. It is for files that belong to the whole scene.
func (s *Scene) OnPlace(kind asset.Kind, use func(asset.ID)) { s.onPlace[kind] = use }

// Place brings an asset into the scene, as an edit that can be undone. A picture or a shader goes onto an
// entity's mesh, or onto a new cube if it has none. Anything else becomes an entity at a position.
func (s *Scene) Place(what asset.Ref, onto entity.ID, at mgl32.Vec3) entity.ID {
	library := s.Assets.Library
	if use := s.onPlace[library.Kind(what.File)]; use != nil {
		use(what.File)
		return entity.None
	}
	if library.Kind(what.File) == asset.PrefabFile {
		return s.placePrefab(what.File, at)
	}
	name := cmp.Or(what.Key, library.Name(what.File))
	for _, kind := range s.Document.Kinds() {
		if info := s.infos[kind]; info.FromFile != nil && info.Asset == library.Kind(what.File) {
			return s.Document.Create(entity.None, s.Document.UniqueName(name), geom.At(at), info.FromFile(what.File))
		}
	}
	if renderer, ok := s.Kinds.MeshRenderer.Get(onto); ok && renderer.Material.Apply(what, library) {
		s.Kinds.MeshRenderer.Set(onto, renderer)
		return onto
	}
	m := s.Kinds.Model.Initial()
	m.Stand = true
	if !m.Material.Apply(what, library) {
		m.File = what.File
	}
	return s.Document.Create(entity.None, s.Document.UniqueName(name), geom.At(at), s.Kinds.Model.With(m))
}
