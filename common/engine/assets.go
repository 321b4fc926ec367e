package engine

import (
	"fmt"
	"slices"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/mesh"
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

	device   *gpu.Device
	pools    []pool          // Each pool comes after the pools that it depends on.
	named    map[string]pool // the features' pools
	required []*File
}

type pool interface {
	Refresh()
	Report()
}

func newAssets(device *gpu.Device, config asset.Config) (*Assets, error) {
	library, err := asset.Open(config)
	if err != nil {
		return nil, err
	}
	a := &Assets{Library: library, Store: mesh.NewStore(device), device: device, named: map[string]pool{}}
	if a.Factory, err = material.NewFactory(device); err != nil {
		library.Close()
		return nil, err
	}

	a.Files.Build = func(id asset.ID, _ *resource.Needs) (*asset.Content, error) {
		library.Import(id) // The import runs in the background, and update receives the result.
		return nil, nil
	}
	a.Files.Free = func(id asset.ID, _ *asset.Content) { library.Forget(id) }
	a.Meshes.Build, a.Textures.Build = a.buildMesh, a.buildTexture
	a.Programs.Build, a.Programs.Free = a.buildProgram, destroy
	a.Materials.Build, a.Materials.Free = a.buildMaterial, destroy
	a.geometry.Free, a.images.Free = destroy, destroy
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

func (a *Assets) checkRequired(file *File, result asset.Result) error {
	if file.Value != nil || !slices.Contains(a.required, file) {
		return nil
	}
	if result.Err == nil && a.Library.Kind(file.Key) == asset.ShaderFile {
		_, result.Err = material.NewProgram(a.Library.Path(file.Key), result.Content.Source)
	}
	return result.Err
}

// update receives the imports that have finished, and rebuilds the assets that depend on those files.
func (a *Assets) update() (imported bool, err error) {
	for _, p := range a.pools {
		p.Report()
	}
	for result, ok := a.Library.Next(); ok; result, ok = a.Library.Next() {
		imported = true
		file := a.Files.Lookup(result.File)
		if file != nil {
			if err := a.checkRequired(file, result); err != nil {
				return true, err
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
		file.Replace(result.Content)
	}
	if imported { // Refresh visits every handle, so call it once for all the files that arrived.
		a.refresh()
	}
	return imported, nil
}

func (a *Assets) refresh() {
	for _, p := range a.pools {
		p.Refresh()
	}
	a.Files.Refresh() // Files need nothing, so this only marks them as unchanged.
}

// Totals returns how many assets were requested, how many had to be built, and how many
// bytes of GPU memory sharing saves now, compared with one copy for each user.
func (a *Assets) Totals() (requests, loads, bytesSaved uint64) {
	return a.Meshes.Requests + a.Textures.Requests + a.Programs.Requests + a.Materials.Requests,
		a.geometry.Builds + a.images.Builds + a.Programs.Builds + a.Materials.Builds,
		saved(&a.Meshes) + saved(&a.Textures) + saved(&a.geometry) + saved(&a.images)
}

func saved[K comparable, T interface{ Bytes() uint64 }](pool *resource.Pool[K, T]) (bytes uint64) {
	for _, h := range pool.All() {
		bytes += uint64(h.Users-1) * h.Value.Bytes()
	}
	return bytes
}

func (a *Assets) close() {
	a.Library.Close()
	a.Factory.Destroy()
	a.Store.Destroy()
}
