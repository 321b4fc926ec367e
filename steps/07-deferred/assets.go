package main

import (
	"fmt"
	"slices"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/mesh"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/notice"
)

// The handles that a scene holds.
type (
	File     = Handle[asset.ID, *asset.Content]
	Mesh     = Handle[asset.Ref, *mesh.Mesh]
	Material = Handle[material.Recipe, *material.Material]
)

// TextureKey names a picture and what its bytes mean. One file used as both a
// colour and a normal map is two textures.
type TextureKey struct {
	asset.Ref
	Space gpu.ColorSpace
}

type imageKey struct {
	hash  asset.Hash
	space gpu.ColorSpace
}

// Assets owns all that is loaded, and loads nothing twice.
type Assets struct {
	Library *asset.Library
	Factory *material.Factory

	// By name: where a thing comes from.
	Files     Pool[asset.ID, *asset.Content]
	Meshes    Pool[asset.Ref, *mesh.Mesh]
	Textures  Pool[TextureKey, *gpu.Image]
	Programs  Pool[asset.ID, *material.Program]
	Materials Pool[material.Recipe, *material.Material]

	// By content: the GPU memory that names with equal bytes share.
	geometry Pool[asset.Hash, *mesh.Mesh]
	images   Pool[imageKey, *gpu.Image]

	device   *gpu.Device
	required []*File
}

// NewAssets returns a manager with nothing loaded.
func NewAssets(device *gpu.Device, config asset.Config) (*Assets, error) {
	library, err := asset.Open(config)
	if err != nil {
		return nil, err
	}
	a := &Assets{Library: library, device: device}
	if a.Factory, err = material.NewFactory(device); err != nil {
		library.Close()
		return nil, err
	}
	a.Files.Build = func(id asset.ID, _ *Needs) (*asset.Content, error) {
		library.Import(id) // the content comes later, through Update
		return nil, nil
	}
	a.Files.Free = func(id asset.ID, _ *asset.Content) { library.Forget(id) }
	a.Meshes.Build, a.Textures.Build = a.buildMesh, a.buildTexture
	a.Programs.Build, a.Programs.Free = a.buildProgram, destroy
	a.Materials.Build, a.Materials.Free = a.buildMaterial, destroy
	a.geometry.Free, a.images.Free = destroy, destroy
	return a, nil
}

// destroy is safe at any time: common/gpu waits for the frames in flight.
func destroy[K any, T gpu.Destroyer](_ K, value T) { value.Destroy() }

// File acquires the file at path. However the path is spelled, it is one file.
func (a *Assets) File(path string) *File { return a.Files.Acquire(a.Library.Resolve(path)) }

// Require makes it an error from Update if a file cannot be imported the first time.
func (a *Assets) Require(path string, kind asset.Kind) error {
	if path == "" {
		return nil
	}
	file := a.File(path)
	a.required = append(a.required, file)
	if is := a.Library.Kind(file.Key); is != kind && is != asset.Unknown { // the import explains an unknown one
		return fmt.Errorf("%s: this is a %v, where a %v is needed", path, is, kind)
	}
	return nil
}

func (a *Assets) checkRequired(file *File, result asset.Result) error {
	if file.Value != nil || !slices.Contains(a.required, file) {
		return nil
	}
	if result.Err == nil && a.Library.Kind(file.Key) == asset.ShaderFile {
		_, result.Err = material.NewProgram(a.Library.Path(file.Key), result.Content.Source)
	}
	return result.Err
}

// Update takes in the imports that have finished, and rebuilds what is made from them.
func (a *Assets) Update() error {
	a.Meshes.Report()
	a.Textures.Report()
	a.Programs.Report()
	a.Materials.Report()
	var arrived []*File
	for result, ok := a.Library.Next(); ok; result, ok = a.Library.Next() {
		file := a.Files.handles[result.File]
		if file != nil {
			if err := a.checkRequired(file, result); err != nil {
				return err
			}
			file.Err = result.Err
		}
		if result.Err != nil { // whatever was loaded before stays
			notice.Error(result.Err)
			continue
		}
		for _, warning := range result.Content.Warnings {
			notice.Warn(warning)
		}
		file.Value, file.changed = result.Content, true
		arrived = append(arrived, file)
	}
	if len(arrived) > 0 {
		// A refresh looks at every handle, so all arrivals share one. Each pool
		// comes after those that it needs, so one pass is enough.
		a.Meshes.Refresh()
		a.Textures.Refresh()
		a.Programs.Refresh()
		a.Materials.Refresh()
	}
	for _, file := range arrived {
		file.changed = false
	}
	return nil
}

// share returns the stored value with some content, and uploads it only if there is none.
func share[K, T comparable](needs *Needs, storage *Pool[K, T], content K, upload func() (T, error)) (_ T, err error) {
	stored := Need(needs, storage, content)
	if none := *new(T); stored.Value == none {
		stored.Value, err = upload()
		storage.Builds++
	}
	return stored.Value, err
}

func (a *Assets) buildMesh(ref asset.Ref, needs *Needs) (*mesh.Mesh, error) {
	content := Need(needs, &a.Files, ref.File).Value
	if content == nil {
		return nil, nil // not in yet; we are called again when it is
	}
	source, hash, err := content.Mesh(ref.Key)
	if err != nil {
		return nil, err
	}
	return share(needs, &a.geometry, hash, func() (*mesh.Mesh, error) {
		return mesh.Upload(a.device, a.Library.Name(ref.File), source)
	})
}

func (a *Assets) buildTexture(key TextureKey, needs *Needs) (*gpu.Image, error) {
	content := Need(needs, &a.Files, key.File).Value
	if content == nil {
		return nil, nil
	}
	picture, err := content.Picture(key.Key)
	if err != nil {
		return nil, err
	}
	return share(needs, &a.images, imageKey{picture.Hash, key.Space}, func() (*gpu.Image, error) {
		return a.device.UploadTexture(a.Library.Name(key.File), picture.Pixels(), key.Space)
	})
}

func (a *Assets) buildProgram(id asset.ID, needs *Needs) (*material.Program, error) {
	content := Need(needs, &a.Files, id).Value
	if content == nil {
		return nil, nil
	}
	return material.NewProgram(a.Library.Path(id), content.Source)
}

func (a *Assets) buildMaterial(recipe material.Recipe, needs *Needs) (*material.Material, error) {
	var base *asset.Content
	if recipe.Base.File != 0 {
		if base = Need(needs, &a.Files, recipe.Base.File).Value; base == nil {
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
			images[slot] = Need(needs, &a.Textures, key).Value
		}
	}
	var program *material.Program
	if recipe.Program != 0 {
		program = Need(needs, &a.Programs, recipe.Program).Value
	}
	return a.Factory.New(source, images, program)
}

// Totals returns how many meshes, textures, programs and materials were asked
// for, how many had to be made, and how many more bytes of GPU memory would be
// in use now if every user had a copy.
func (a *Assets) Totals() (requests, loads, bytesSaved uint64) {
	return a.Meshes.Requests + a.Textures.Requests + a.Programs.Requests + a.Materials.Requests,
		a.geometry.Builds + a.images.Builds + a.Programs.Builds + a.Materials.Builds,
		saved(&a.Meshes) + saved(&a.Textures) + saved(&a.geometry) + saved(&a.images)
}

func saved[K comparable, T interface{ Bytes() uint64 }](pool *Pool[K, T]) (bytes uint64) {
	for _, h := range pool.handles {
		bytes += uint64(h.Users-1) * h.Value.Bytes()
	}
	return bytes
}

// Destroy ends the manager. Handles that are still held show up as leaks under -validate.
func (a *Assets) Destroy() {
	a.Library.Close()
	a.Factory.Destroy()
}
