package engine

import (
	"fmt"
	"slices"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/mesh"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/resource"
)

// File is a counted reference to an imported file. Its Value is nil until the import is done.
type File = resource.Handle[asset.ID, *asset.Content]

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
	Store   *mesh.Store // holds every mesh

	// These pools are keyed by name: the file that an asset comes from.
	Files     resource.Pool[asset.ID, *asset.Content]
	Meshes    resource.Pool[asset.Ref, *mesh.Stored]
	Textures  resource.Pool[TextureKey, *gpu.Image]
	Programs  resource.Pool[asset.ID, *material.Program]
	Materials resource.Pool[material.Recipe, *material.Material]

	// These pools are keyed by a hash of the content, so identical assets share GPU memory.
	geometry resource.Pool[asset.Hash, *mesh.Stored]
	images   resource.Pool[imageKey, *gpu.Image]
	// This pool has each version of a program, so that the old one lasts while the new one compiles.
	compiled resource.Pool[*asset.Content, *material.Program]

	device     *gpu.Device
	extensions model.Extensions // The features shade these.
	streamer   streamer
	pools      []pool          // Each pool comes after the pools that it depends on.
	named      map[string]pool // the features' pools
	required   []*File
}

type pool interface {
	Refresh()
	Report()
}

func newAssets(device *gpu.Device, config asset.Config, streaming bool) (*Assets, error) {
	library, err := asset.Open(config)
	if err != nil {
		return nil, err
	}
	a := &Assets{Library: library, Store: mesh.NewStore(device), device: device, extensions: config.Extensions, named: map[string]pool{}}
	if a.Factory, err = material.NewFactory(device); err != nil {
		library.Close()
		return nil, err
	}

	a.Files.Build = func(id asset.ID, _ *resource.Needs) (*asset.Content, error) {
		library.Import(id) // The import runs in the background, and update receives the result.
		return nil, nil
	}
	a.Files.Free = func(id asset.ID, _ *asset.Content) { library.Forget(id) }
	a.Meshes.Build, a.Textures.Build, a.Programs.Build = a.buildMesh, a.buildTexture, a.buildProgram
	a.Materials.Build, a.Materials.Free = a.buildMaterial, destroy
	a.geometry.Free, a.images.Free, a.compiled.Free = destroy, destroy, destroy
	a.Meshes.Bytes, a.geometry.Bytes = (*mesh.Stored).Bytes, (*mesh.Stored).Bytes
	a.Textures.Bytes, a.images.Bytes = (*gpu.Image).Bytes, (*gpu.Image).Bytes
	a.streamer.wait = !streaming
	a.pools = []pool{&a.Meshes, &a.Textures, &a.Programs, &a.Materials}
	return a, nil
}

// PoolOf returns the pool of a feature's own values, such as rigs, which all scenes share. The first call with
// a name makes it; make a pool after those that it needs. Build returns a zero value while a file that it needs
// is not loaded, and is called again when that file arrives or changes. Set the pool's Free if the values need freeing.
func PoolOf[K comparable, T any](a *Assets, name string, build func(a *Assets, key K, needs *resource.Needs) (T, error)) *resource.Pool[K, T] {
	p, ok := a.named[name].(*resource.Pool[K, T])
	if !ok {
		p = &resource.Pool[K, T]{Build: func(key K, needs *resource.Needs) (T, error) { return build(a, key, needs) }}
		a.named[name], a.pools = p, append(a.pools, p)
	}
	return p
}

// File acquires the file at path. Different spellings of one path give the same handle. Release the handle when done.
func (a *Assets) File(path string) *File { return a.Files.Acquire(a.Library.Resolve(path)) }

// Require marks a file as essential: [Scene.Update] returns an error if the file's first import fails.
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

// checkRequiredPrograms returns the error of an essential shader that has never compiled.
func (a *Assets) checkRequiredPrograms() error {
	for _, file := range a.required {
		if program := a.Programs.Lookup(file.Key); program != nil && program.Value == nil && program.Err != nil && !program.Pending() {
			return program.Err
		}
	}
	return nil
}

// update receives the imports that have finished, and rebuilds the assets that depend on those files or on finished uploads.
func (a *Assets) update() (imported bool, err error) {
	if err := a.checkRequiredPrograms(); err != nil { // Return this error before Report prints it.
		return false, err
	}
	for _, p := range a.pools {
		p.Report()
	}
	for result, ok := a.Library.Next(); ok; result, ok = a.Library.Next() {
		imported = true
		file := a.Files.Lookup(result.File)
		if file != nil {
			if result.Err != nil && file.Value == nil && slices.Contains(a.required, file) {
				return true, result.Err
			}
			file.Err = result.Err
		}
		if result.Err != nil { // The file's previous content stays in use.
			notice.Error(result.Err)
			if file != nil && file.Value == nil {
				file.Replace(nil) // Whatever waits for the file can now do without it.
			}
			continue
		}
		for _, warning := range result.Content.Warnings {
			notice.Warn(warning)
		}
		file.Replace(result.Content)
	}
	for _, p := range a.pools {
		p.Refresh()
	}
	return imported, a.checkRequiredPrograms()
}

// Totals returns how many assets were requested, how many had to be built, and how many
// bytes of GPU memory sharing saves now, compared with one copy for each user.
func (a *Assets) Totals() (requests, loads, bytesSaved uint64) {
	return a.Meshes.Requests + a.Textures.Requests + a.Programs.Requests + a.Materials.Requests,
		a.geometry.Builds + a.images.Builds + a.Programs.Builds + a.Materials.Builds,
		a.Meshes.BytesSaved + a.Textures.BytesSaved + a.geometry.BytesSaved + a.images.BytesSaved
}

func (a *Assets) close() {
	a.Library.Close()
	a.streamer.close()
	a.Factory.Destroy()
	a.Store.Destroy()
}
