package editor

import (
	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/resource"
)

// engineAssets makes the engine's assets the editor's [Assets].
type engineAssets struct{ *engine.Assets }

func (a engineAssets) LendFile(id asset.ID) Loan[*asset.Content] { return lend(a.Files.Acquire(id)) }

func (a engineAssets) LendTexture(ref asset.Ref) Loan[*gpu.Image] {
	return lend(a.Textures.Acquire(engine.TextureKey{Ref: ref, Space: gpu.SRGB}))
}

func (a engineAssets) Uses(each func(what asset.Ref, users int, image *gpu.Image)) {
	for ref, h := range a.Meshes.All() {
		each(ref, h.Users, nil)
	}
	for key, h := range a.Textures.All() {
		each(key.Ref, h.Users, h.Value)
	}
	for recipe, h := range a.Materials.All() {
		if a.Library.Kind(recipe.Base.File) == asset.MaterialFile {
			each(recipe.Base, h.Users, nil)
		}
	}
	for id, h := range a.Programs.All() {
		each(asset.Ref{File: id}, h.Users, nil)
	}
}

func lend[K comparable, T any](h *resource.Handle[K, T]) Loan[T] {
	return Loan[T]{Value: &h.Value, Release: h.Release}
}
