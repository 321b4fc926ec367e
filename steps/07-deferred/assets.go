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

// A scene refers to its assets through these handles.
type (
	File     = Handle[asset.ID, *asset.Content]
	Mesh     = Handle[asset.Ref, *mesh.Mesh]
	Material = Handle[material.Recipe, *material.Material]
)

// TextureKey names a picture and its colour space. A file that is used as both a colour map
// (sRGB) and a normal map (linear) becomes two textures.
type TextureKey struct {
	asset.Ref
	Space gpu.ColorSpace
}

type imageKey struct {
	hash  asset.Hash
	space gpu.ColorSpace
}

// Assets owns every loaded asset, and loads nothing twice.
type Assets struct {
	Library *asset.Library
	Factory *material.Factory

	// These pools are keyed by name: the file that an asset comes from.
	Files     Pool[asset.ID, *asset.Content]
	Meshes    Pool[asset.Ref, *mesh.Mesh]
	Textures  Pool[TextureKey, *gpu.Image]
	Programs  Pool[asset.ID, *material.Program]
	Materials Pool[material.Recipe, *material.Material]

	// These pools are keyed by a hash of the content, so identical assets share GPU memory.
	geometry Pool[asset.Hash, *mesh.Mesh]
	images   Pool[imageKey, *gpu.Image]

	device   *gpu.Device
	required []*File
}

// NewAssets creates the pools, with nothing loaded.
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
		library.Import(id) // The import runs in the background, and Update receives the result.
		return nil, nil
	}
	a.Files.Free = func(id asset.ID, _ *asset.Content) { library.Forget(id) }
	a.Meshes.Build, a.Textures.Build = a.buildMesh, a.buildTexture
	a.Programs.Build, a.Programs.Free = a.buildProgram, destroy
	a.Materials.Build, a.Materials.Free = a.buildMaterial, destroy
	a.geometry.Free, a.images.Free = destroy, destroy
	return a, nil
}

// destroy is safe at any time, because common/gpu frees an object only after the frames in flight have finished.
func destroy[K any, T gpu.Destroyer](_ K, value T) { value.Destroy() }

// File acquires the file at path. Different spellings of one path give the same handle.
func (a *Assets) File(path string) *File { return a.Files.Acquire(a.Library.Resolve(path)) }

// Require marks a file as essential: Update returns an error if the file's first import fails.
func (a *Assets) Require(path string, kind asset.Kind) error {
	if path == "" {
		return nil
	}
	file := a.File(path)
	a.required = append(a.required, file)
	if is := a.Library.Kind(file.Key); is != kind && is != asset.Unknown { // The import itself reports a file of unknown kind.
		return fmt.Errorf("%s: this is a %v, where a %v is needed", path, is, kind)
	}
	return nil
}

// checkRequired returns the error of a required file whose first import has failed, or whose shader does not compile.
func (a *Assets) checkRequired(file *File, result asset.Result) error {
	if file.Value != nil || !slices.Contains(a.required, file) {
		return nil
	}
	if result.Err == nil && a.Library.Kind(file.Key) == asset.ShaderFile {
		_, result.Err = material.NewProgram(a.Library.Path(file.Key), result.Content.Source)
	}
	return result.Err
}

// Update receives the imports that have finished, and rebuilds the assets that depend on those files.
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
		if result.Err != nil { // The file's previous content stays in use.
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
		// Refresh visits every handle, so call it once for all the files that arrived.
		// Each pool is refreshed after the pools that it depends on, so one pass is enough.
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

// share returns the GPU object that is stored under a content hash. It calls upload only if no such object exists yet.
func share[K, T comparable](needs *Needs, storage *Pool[K, T], content K, upload func() (T, error)) (_ T, err error) {
	stored := Need(needs, storage, content)
	if zero := *new(T); stored.Value == zero {
		stored.Value, err = upload()
		storage.Builds++
	}
	return stored.Value, err
}

func (a *Assets) buildMesh(ref asset.Ref, needs *Needs) (*mesh.Mesh, error) {
	content := Need(needs, &a.Files, ref.File).Value
	if content == nil {
		return nil, nil // The file is still loading. Refresh builds the mesh when the file arrives.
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

// Totals returns how many assets were requested, how many had to be built, and how many
// bytes of GPU memory sharing saves now, compared with one copy for each user.
func (a *Assets) Totals() (requests, loads, bytesSaved uint64) {
	return a.Meshes.Requests + a.Textures.Requests + a.Programs.Requests + a.Materials.Requests,
		a.geometry.Builds + a.images.Builds + a.Programs.Builds + a.Materials.Builds,
		saved(&a.Meshes) + saved(&a.Textures) + saved(&a.geometry) + saved(&a.images)
}

// saved returns the bytes that a pool would need in addition, if every user had its own copy.
func saved[K comparable, T interface{ Bytes() uint64 }](pool *Pool[K, T]) (bytes uint64) {
	for _, h := range pool.handles {
		bytes += uint64(h.Users-1) * h.Value.Bytes()
	}
	return bytes
}

// Destroy closes the library. Handles that are still held show up as leaks under -validate.
func (a *Assets) Destroy() {
	a.Library.Close()
	a.Factory.Destroy()
}
