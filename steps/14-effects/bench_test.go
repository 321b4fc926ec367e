package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/internal/test/rendertest"
)

const pictureSide = 32 // pixels

// bench is an empty, dark scene with a camera at the origin that looks down -Z.
type bench struct {
	*App
	t      *testing.T
	screen *rendertest.Screen
	folder string
}

func newBench(t *testing.T) *bench {
	b := &bench{t: t, screen: rendertest.NewScreen(t, pictureSide, pictureSide), folder: t.TempDir()}
	assets, err := NewAssets(b.screen.Device, asset.Config{Builtin: courtyard.Files(), Effects: true})
	require.NoError(t, err)
	t.Cleanup(assets.Destroy)
	b.App = NewApp(NewCamera(mgl32.Vec3{}, 0, 0), &input.State{}, assets)
	t.Cleanup(func() {
		b.Scene.Clear()
		b.Physics.Close()
	})
	b.Scene.Backdrop, b.Scene.Effects, b.Scene.Shadows.Resolution = Backdrop{}, Effects{}, 64
	return b
}

// write makes a file of a name that no other has.
func (b *bench) write(extension string, data []byte) string {
	folder, err := os.MkdirTemp(b.folder, "")
	require.NoError(b.t, err)
	path := filepath.Join(folder, "test"+extension)
	require.NoError(b.t, os.WriteFile(path, data, 0o600))
	return path
}

func (b *bench) add(at geom.Transform, components ...Component) entity.ID {
	id := b.Scene.Spawn(entity.None, at, components...)
	require.NoError(b.t, finishLoading(b.App))
	b.Scene.ApplyQueues()
	b.Scene.Entities.Update()
	return id
}

// slab adds a solid box.
func (b *bench) slab(center, size mgl32.Vec3) {
	at := geom.At(center)
	at.Scale = size
	b.add(at, With(Model{File: b.Assets.File("builtin:cube.obj"), Style: plain}), With(Solid("box")))
}
