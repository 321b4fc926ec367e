package editor

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/particle"
)

// lender is an asset manager that really imports.
type lender struct {
	*rig
	contents map[asset.ID]**asset.Content
}

func (l lender) LendFile(id asset.ID) Loan[*asset.Content] {
	if l.contents[id] == nil {
		l.contents[id] = new(*asset.Content)
		l.library.Import(id)
	}
	return Loan[*asset.Content]{l.contents[id], func() {}}
}

func (l lender) update() {
	l.library.Wait()
	for result, ok := l.library.Next(); ok; result, ok = l.library.Next() {
		require.NoError(l.t, result.Err)
		*l.contents[result.File] = result.Content
	}
}

func TestTheParticlesPanel(t *testing.T) {
	type emitter struct{ Effect asset.ID }
	r, folder := newRig(t), t.TempDir()
	l := lender{r, map[asset.ID]**asset.Content{}}
	r.Assets = l
	r.Layer.AttachOverlay(l.update)
	require.NoError(t, os.WriteFile(filepath.Join(folder, "a.effect"), []byte(`{"format": "cairn-effect", "version": 1, "rate": 10}`), 0o600))
	kind := edit.Register(r.Document, "emitter", emitter{r.library.Resolve(filepath.Join(folder, "a.effect"))})
	r.AttachParticles(kind)
	id := r.spawn(entity.None, "Smoke", geom.Identity())
	kind.Add(id)
	r.Document.Select(id)
	r.click("button/Edit the effect")
	r.frames(3)

	playing := func() float32 {
		now, _ := kind.Get(id)
		return effectIn(*l.contents[now.Effect]).Rate
	}
	onDisk := func(path ...string) float32 {
		data, err := os.ReadFile(filepath.Join(path...))
		require.NoError(t, err)
		effect, err := particle.Decode("", data)
		require.NoError(t, err)
		return effect.Rate
	}
	raise := func() float32 {
		before, at := playing(), r.at("field/Rate")
		r.drag(at, at.Add(mgl32.Vec2{20, 0}), at.Add(mgl32.Vec2{40, 0}))
		require.Greater(t, playing(), before, "the change plays at once")
		return playing()
	}

	raise()
	assert.EqualValues(t, 10, onDisk(folder, "a.effect"))
	r.click("button/Revert")
	assert.EqualValues(t, 10, playing())

	saved := raise()
	r.click("button/Save")
	assert.Equal(t, saved, onDisk(folder, "a.effect"))

	copied := raise()
	r.click("button/Save as...")
	r.enter("b")
	r.frames(3)
	assert.Equal(t, []float32{saved, copied, copied}, []float32{onDisk(folder, "a.effect"), onDisk(folder, "b.effect"), playing()})

	unsaved := raise()
	r.closeDrafts()
	kept, _ := filepath.Glob(filepath.Join(os.Getenv("CAIRN_CACHE"), "effects", "*b.effect"))
	require.Len(t, kept, 1)
	assert.Equal(t, unsaved, onDisk(kept[0]))
}
