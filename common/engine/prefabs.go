package engine

import (
	"path"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/notice"
)

// Prefab returns a component that makes its entity an instance of the prefab at a path.
// The entity gets the prefab's components and parts at the start of the next frame, or once the models in the prefab have loaded.
func (s *Scene) Prefab(path string) Component {
	return With(edit.Prefab{File: s.Assets.Library.Resolve(path)})
}

// prefabFile is a prefab that the scene uses, or a model in one. Holding the file has the library watch it.
type prefabFile struct {
	*File
	seen      *asset.Content
	failed    bool                         // It has never loaded, and the latest attempt has failed.
	templates map[ModelData]*edit.Template // of a model, as it was last seen
}

func hasFailed(file *File) bool { return file.Value == nil && file.Err != nil }

func (s *Scene) registerPrefabs() {
	s.prefabFiles = map[asset.ID]*prefabFile{}
	s.Kinds.Prefab = edit.RegisterPrefabs(s.Document, func(id asset.ID) {
		if s.prefabFiles[id] == nil {
			file := s.Assets.Files.Acquire(id)
			s.prefabFiles[id] = &prefabFile{file, file.Value, hasFailed(file), map[ModelData]*edit.Template{}}
		}
	})
	edit.Nest(s.Kinds.Prefab, s.Kinds.Model, func(data ModelData) asset.ID { return data.File }, s.nestedModel)
	s.Describe(s.Document.Kind("prefab"), ComponentInfo{Internal: true}) // Prefabs come from the Assets panel and the Add menu.
	s.lightPrefabs()
	s.OnClose(func() {
		for _, file := range s.prefabFiles {
			file.Release()
		}
		clear(s.prefabFiles)
	})
}

// lightPrefabs keeps a sun in the scene while its document is a prefab, which seldom has a light of its own. The sun is not saved.
func (s *Scene) lightPrefabs() {
	var sun entity.ID
	s.AddSystem(Update, func(float32) {
		if wanted := edit.IsPrefab(s.Document.Path()); wanted && sun == entity.None {
			light := s.Kinds.Directional.Initial()
			light.Ambient = 0.4
			sun = s.Spawn(entity.None, geom.Facing(mgl32.Vec3{0, 100, 0}, mgl32.Vec3{-0.4, -1, -0.6}), With(light), With(edit.Transient{}))
		} else if !wanted && sun != entity.None {
			s.Remove(sun)
			sun = entity.None
		}
	})
}

// nestedModel returns the template of a model in a prefab, or nil while that is loading.
// A model that cannot be loaded has no parts, so that the rest of the prefab is shown.
func (s *Scene) nestedModel(data ModelData) *edit.Template {
	file := s.prefabFiles[data.File]
	switch {
	case file.templates[data] != nil:
	case file.failed:
		file.templates[data] = &edit.Template{Name: s.Assets.Library.Name(data.File)}
	case file.seen != nil && file.seen.Model != nil:
		file.templates[data] = s.templateOf(&Model{File: file.File, Recipe: data.Material, Style: data.Style, Stand: data.Stand, shown: file.seen})
	}
	return file.templates[data]
}

// followPrefabs tells the document of the files that have arrived or changed, and reports whether there were any.
func (s *Scene) followPrefabs() (changed bool) {
	for id, file := range s.prefabFiles {
		if !s.Kinds.Prefab.Uses(id) {
			file.Release()
			delete(s.prefabFiles, id)
		} else if file.seen != file.Value || file.failed != hasFailed(file.File) {
			file.seen, file.failed, changed = file.Value, hasFailed(file.File), true
			clear(file.templates)
			s.Kinds.Prefab.Changed(id)
		}
	}
	return changed
}

// placePrefab makes an instance that is named after its file.
func (s *Scene) placePrefab(file asset.ID, at mgl32.Vec3) entity.ID {
	if err := s.Kinds.Prefab.CanPlace(file); err != nil {
		notice.Error(err)
		return entity.None
	}
	name := path.Base(s.Assets.Library.Name(file))
	name = s.Document.UniqueName(strings.TrimSuffix(name, path.Ext(name)))
	return s.Document.Create(entity.None, name, geom.At(at), s.Kinds.Prefab.With(edit.Prefab{File: file}))
}
