package engine

import (
	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/mesh"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/resource"
)

// destroy is safe at any time, because common/gpu frees an object only after the frames in flight have finished.
func destroy[K comparable, T gpu.Destroyer](_ K, value T) { value.Destroy() }

// deduplicate returns the stored value with some content, and uploads it only if there is none.
func deduplicate[K, T comparable](needs *resource.Needs, storage *resource.Pool[K, T], content K, upload func() (T, error)) (_ T, err error) {
	stored := resource.Need(needs, storage, content)
	if none := *new(T); stored.Value == none {
		stored.Value, err = upload()
		storage.Builds++
	}
	return stored.Value, err
}

func (a *Assets) buildMesh(ref asset.Ref, needs *resource.Needs) (*mesh.Stored, error) {
	content := resource.Need(needs, &a.Files, ref.File).Value
	if content == nil {
		return nil, nil // the file is not loaded yet, and this is called again when it is
	}
	source, hash, err := content.Mesh(ref.Key)
	if err != nil {
		return nil, err
	}
	return deduplicate(needs, &a.geometry, hash, func() (*mesh.Stored, error) {
		return a.Store.Add(a.Library.Name(ref.File), source)
	})
}

func (a *Assets) buildTexture(key TextureKey, needs *resource.Needs) (*gpu.Image, error) {
	content := resource.Need(needs, &a.Files, key.File).Value
	if content == nil {
		return nil, nil
	}
	picture, err := content.Picture(key.Key)
	if err != nil {
		return nil, err
	}
	return deduplicate(needs, &a.images, imageKey{picture.Hash, key.Space}, func() (*gpu.Image, error) {
		return a.device.UploadTexture(a.Library.Name(key.File), picture.Pixels(), key.Space)
	})
}

func (a *Assets) buildProgram(id asset.ID, needs *resource.Needs) (*material.Program, error) {
	content := resource.Need(needs, &a.Files, id).Value
	if content == nil {
		return nil, nil
	}
	return material.NewProgram(a.Library.Path(id), content.Source)
}

func (a *Assets) buildMaterial(recipe material.Recipe, needs *resource.Needs) (*material.Material, error) {
	var base *asset.Content
	if recipe.Base.File != 0 {
		if base = resource.Need(needs, &a.Files, recipe.Base.File).Value; base == nil {
			return nil, nil
		}
	}
	source, pictures, err := recipe.Resolve(base)
	if err != nil {
		return nil, err
	}
	var images [model.SlotCount]*gpu.Image
	for slot := range model.SlotCount {
		key := TextureKey{pictures[slot], gpu.SRGB}
		if source.IsData(slot) {
			key.Space = gpu.Linear
		}
		if key.File != 0 {
			images[slot] = resource.Need(needs, &a.Textures, key).Value
		}
	}
	var program *material.Program
	if recipe.Program != 0 {
		program = resource.Need(needs, &a.Programs, recipe.Program).Value
	}
	return a.Factory.New(source, images, program)
}
