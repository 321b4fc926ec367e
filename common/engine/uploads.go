package engine

import (
	"image"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/mesh"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/resource"
)

// destroy is safe at any time, because common/gpu frees an object only after the frames in flight have finished.
func destroy[K comparable, T gpu.Destroyer](_ K, value T) { value.Destroy() }

// deduplicate returns the stored value with some content, and has it made only if there is none.
// If that takes more frames, the error is resource.ErrPending, and the caller's value is built again when they are over.
func deduplicate[K comparable, T gpu.Destroyer](a *Assets, needs *resource.Needs, storage *resource.Pool[K, T], content K, file asset.ID, plan planner[T]) (T, error) {
	stored := resource.Need(needs, storage, content)
	if stored.Users == 1 {
		storage.Builds++
		stored.Err = resource.ErrPending
		a.streamer.add(file, &assetJob[K, T]{handle: stored, plan: plan, err: resource.ErrPending})
	}
	return stored.Value, stored.Err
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
	return deduplicate(a, needs, &a.geometry, hash, ref.File, func(bool) (*mesh.Stored, []gpu.Piece, error) {
		return a.Store.Plan(a.Library.Name(ref.File), source)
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
	// The first upload takes the pixels that the import decoded, so any later one has to decode them again.
	decode := task[*image.NRGBA]{work: func() (*image.NRGBA, error) { return picture.Pixels(), nil }}
	return deduplicate(a, needs, &a.images, imageKey{picture.Hash, key.Space}, key.File, func(wait bool) (*gpu.Image, []gpu.Piece, error) {
		var pixels *image.NRGBA
		if decode.done == nil && picture.Decoded() {
			pixels = picture.Pixels()
		} else if pixels, err = decode.result(wait); err != nil {
			return nil, nil, err
		}
		return a.device.PlanTexture(a.Library.Name(key.File), pixels, key.Space)
	})
}

func (a *Assets) buildProgram(id asset.ID, needs *resource.Needs) (*material.Program, error) {
	content := resource.Need(needs, &a.Files, id).Value
	if content == nil {
		return nil, nil
	}
	path, older := a.Library.Path(id), a.Programs.Lookup(id).Value
	compile := task[*material.Program]{work: func() (*material.Program, error) { return material.NewProgram(path, content.Source) }}
	return deduplicate(a, needs, &a.compiled, content, id, func(wait bool) (*material.Program, []gpu.Piece, error) {
		program, err := compile.result(wait)
		if err == nil && !program.PrepareToReplace(older) && !wait {
			err = resource.ErrPending
		}
		return program, nil, err
	})
}

func (a *Assets) buildMaterial(recipe material.Recipe, needs *resource.Needs) (*material.Material, error) {
	var base *asset.Content
	ownFile := a.Library.Kind(recipe.Base.File) == asset.MaterialFile
	if recipe.Base.File != 0 {
		file := resource.Need(needs, &a.Files, recipe.Base.File)
		if base = file.Value; base == nil && ownFile && file.Err != nil {
			return a.standIn(recipe, resource.ErrPending)
		} else if base == nil {
			return nil, nil
		}
	}
	source, pictures, err := recipe.Resolve(base)
	if err != nil && ownFile {
		return a.standIn(recipe, err)
	} else if err != nil {
		return nil, err
	}
	uploading := false
	need := func(picture asset.Ref, isData bool) *gpu.Image {
		if picture.File == 0 {
			return nil
		}
		key := TextureKey{picture, gpu.SRGB}
		if isData {
			key.Space = gpu.Linear
		}
		texture := resource.Need(needs, &a.Textures, key)
		uploading = uploading || texture.Pending() && key.File == recipe.Base.File || ownFile && a.awaits(needs, texture)
		return texture.Value
	}
	var images [model.SlotCount]*gpu.Image
	for slot := range model.SlotCount {
		images[slot] = need(pictures[slot], source.IsData(slot))
	}
	extended := material.Extended{Extended: source.Extended.Only(a.extensions)}
	for slot := range model.ExtendedSlotCount {
		extended.Images[slot] = need(recipe.PictureOf(base, extended.Maps[slot]), slot.IsData())
	}
	if uploading { // A material waits for its own pictures, where it would otherwise show a placeholder.
		return nil, resource.ErrPending
	}
	var program *material.Program
	if shader := recipe.Shader(base); shader != 0 {
		program = resource.Need(needs, &a.Programs, shader).Value
	}
	return a.Factory.NewExtended(source, images, &extended, program)
}
