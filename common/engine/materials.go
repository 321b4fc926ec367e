package engine

import (
	"fmt"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/resource"
)

// Material returns a component that gives the material file at a path to an entity's [Model] or [MeshRenderer].
// List it after that component.
func (s *Scene) Material(path string) Component {
	return func(w *entity.World, id entity.ID) {
		recipe := material.Recipe{Base: asset.Ref{File: s.Assets.Library.Resolve(path)}}
		if is := s.Assets.Library.Kind(recipe.Base.File); is != asset.MaterialFile {
			notice.Error(fmt.Errorf("%s: this is not a material file", path))
			return
		}
		if m := entity.TableOf[Model](w).Get(id); m != nil {
			m.Recipe, m.shown = recipe, nil
		}
		renderers := entity.TableOf[MeshRenderer](w)
		if r := renderers.Get(id); r != nil {
			renderers.Set(id, s.Assets.MeshRenderer(MeshRendererData{r.Mesh.Key, recipe, r.Style}))
		}
	}
}

// standIn handles a material file that is missing or broken. A material that has been built stays as it is.
// Any other becomes a chequerboard, since its objects would otherwise be invisible.
func (a *Assets) standIn(recipe material.Recipe, cause error) (*material.Material, error) {
	if a.Materials.Lookup(recipe).Value != nil {
		return nil, cause
	}
	if a.Files.Lookup(recipe.Base.File).Value != nil { // Otherwise the import has reported the cause.
		notice.Error(cause)
	}
	source := model.DefaultMaterial()
	source.Maps[model.DiffuseMap].Image = 0 // A map with no image shows the chequerboard.
	return a.Factory.New(&source, [model.SlotCount]*gpu.Image{}, nil)
}

// awaits reports whether the picture of a material file is still to come, and has the material built again when that changes.
func (a *Assets) awaits(needs *resource.Needs, texture *resource.Handle[TextureKey, *gpu.Image]) bool {
	file := resource.Need(needs, &a.Files, texture.Key.File)
	return texture.Pending() || file.Value == nil && file.Err == nil
}
