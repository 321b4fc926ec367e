package engine_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/internal/test/enginetest"
)

func TestAnOrbitingEntityIsSavedAsAuthored(t *testing.T) {
	lab, path := enginetest.New(t, 1, 1), filepath.Join(t.TempDir(), "orbit.json")
	doc := lab.Document
	moon := lab.Spawn(entity.None, geom.At(mgl32.Vec3{5, 1, 0}), engine.With(engine.Orbit{Radius: 2, Speed: 1, Tilt: mgl32.QuatIdent()}))
	runAndSave := func() string {
		for range 10 {
			lab.Step(engine.FixedStep)
		}
		at := lab.Entities.Local(moon).Position
		require.InDelta(t, 2, mgl32.Vec2{at.X(), at.Z()}.Len(), 1e-5, "It is on its orbit.")
		require.NoError(t, doc.Save(path))
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		return string(text)
	}
	first := runAndSave()
	assert.Contains(t, first, `"position": [5, 1, 0]`)
	assert.Equal(t, first, runAndSave())

	doc.SetTransform(moon, geom.At(mgl32.Vec3{7, 3, 0}))
	assert.Contains(t, runAndSave(), `"position": [7, 3, 0]`)
	assert.EqualValues(t, 3, lab.Entities.Local(moon).Position.Y())
	doc.Undo()
	assert.Equal(t, first, runAndSave())

	doc.Play()
	runAndSave()
	doc.Stop()
	assert.Equal(t, first, runAndSave())

	doc.Kind("orbit").Remove(moon)
	lab.Step(engine.FixedStep)
	assert.Equal(t, geom.At(mgl32.Vec3{5, 1, 0}), lab.Entities.Local(moon))
}
