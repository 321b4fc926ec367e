package editor

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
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

type emitter struct{ Effect asset.ID }

// effectRig is an editor with a saved scene of one emitter, whose effect is in the Particles panel.
type effectRig struct {
	*rig
	lender   lender
	emitters *edit.Kind[emitter]
	id       entity.ID
	scene    string
}

func writeRate(t *testing.T, path string, rate int) string {
	require.NoError(t, os.WriteFile(path, fmt.Appendf(nil, `{"format": "cairn-effect", "version": 1, "rate": %d}`, rate), 0o600))
	return path
}

func rateIn(t *testing.T, path string) float32 {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	effect, err := particle.Decode("", data)
	require.NoError(t, err)
	return effect.Rate
}

func newEffectRig(t *testing.T, effect string) effectRig {
	r := effectRig{rig: newRig(t), scene: filepath.Join(t.TempDir(), "scene.json")}
	r.lender = lender{r.rig, map[asset.ID]**asset.Content{}}
	r.Assets = r.lender
	r.Layer.AttachOverlay(r.lender.update)
	r.emitters = edit.Register(r.Document, "emitter", emitter{r.library.Resolve(effect)})
	r.AttachParticles(r.emitters)
	r.id = r.spawn(entity.None, "Smoke", geom.Identity())
	r.emitters.Add(r.id)
	r.Document.Select(r.id)
	require.NoError(t, r.Document.Save(r.scene))
	r.click("button/Edit the effect")
	r.frames(3)
	return r
}

func (r effectRig) playing() float32 {
	r.frames(3)
	now, _ := r.emitters.Get(r.id)
	return effectIn(*r.lender.contents[now.Effect]).Rate
}

func (r effectRig) raise() float32 {
	before, at := r.playing(), r.at("field/Rate")
	r.drag(at, at.Add(mgl32.Vec2{20, 0}), at.Add(mgl32.Vec2{40, 0}))
	require.Greater(r.t, r.playing(), before, "the change plays at once")
	return r.playing()
}

func TestTheParticlesPanel(t *testing.T) {
	folder := t.TempDir()
	path := writeRate(t, filepath.Join(folder, "a.effect"), 10)
	r := newEffectRig(t, path)

	r.raise()
	assert.EqualValues(t, 10, rateIn(t, path))
	assert.Equal(t, "scene.json | a.effect (not saved)", r.status())
	r.click("button/Revert")
	assert.Equal(t, "scene.json", r.status())
	assert.EqualValues(t, 10, r.playing())

	saved := r.raise()
	r.click("button/Save")
	assert.Equal(t, saved, rateIn(t, path))
	saved = r.raise()
	r.press(input.KeyS, input.Control)
	assert.Equal(t, saved, rateIn(t, path))
	assert.True(t, r.mayClose())
	assert.NoFileExists(t, path+".1.bak")

	copied := r.raise()
	r.click("button/Save as...")
	r.enter("b")
	assert.Equal(t, []float32{saved, copied, copied}, []float32{rateIn(t, path), rateIn(t, filepath.Join(folder, "b.effect")), r.playing()})
}

func TestQuittingAsksAboutAnEffect(t *testing.T) {
	for _, answer := range []string{"Save", "Don't save"} {
		t.Run(answer, func(t *testing.T) {
			path := writeRate(t, filepath.Join(t.TempDir(), "a.effect"), 10)
			r := newEffectRig(t, path)
			r.SaveOnExit = &r.scene // which saves no effect
			edited := r.raise()
			r.Update(autosaveSeconds)
			r.Document.Select(entity.None) // The panel has a Save button too.
			require.False(t, r.mayClose())
			r.frames(3)
			r.click("button/" + answer)
			assert.True(t, r.quit)
			assert.Equal(t, answer == "Save", rateIn(t, path) == edited)
			r.Close()
			assert.Empty(t, edit.DraftRecoveries())
		})
	}
}

func TestAnEffectIsOfferedAfterACrash(t *testing.T) {
	path := writeRate(t, filepath.Join(t.TempDir(), "a.effect"), 10)
	r := newEffectRig(t, path)
	edited := r.raise()
	r.Document.Rename(r.id, "Renamed")
	r.Update(autosaveSeconds)
	d := r.drafts[0]
	d.Abandon()
	r.revert(d.file)
	require.EqualValues(t, 10, r.playing())
	assert.Empty(t, edit.Recoveries(), "It is no scene.")

	r.files.recoveries = edit.DraftRecoveries()
	r.frames(3)
	r.click("button/Restore")
	assert.Equal(t, edited, r.playing())
	assert.EqualValues(t, 10, rateIn(t, path))

	edited = r.raise()
	r.Close() // as after a signal
	r.files.recoveries = edit.DraftRecoveries()
	r.frames(3)
	r.click("button/Restore")
	r.press(input.KeyS, input.Control)
	assert.Equal(t, edited, rateIn(t, path))
	assert.NoFileExists(t, path+".1.bak")
	assert.Empty(t, edit.DraftRecoveries())
}

func TestAnEffectThatChangedOnDiskIsNotReplacedUnasked(t *testing.T) {
	path := writeRate(t, filepath.Join(t.TempDir(), "a.effect"), 10)
	r := newEffectRig(t, path)
	r.raise()
	writeRate(t, path, 200)
	r.frames(15)
	r.click("button/Reload")
	assert.EqualValues(t, 200, r.playing())

	edited := r.raise()
	writeRate(t, path, 3)
	r.library.Import(r.drafts[0].file) // as the library's watcher does
	r.save(true, func() { t.Error("The save has not succeeded.") })
	r.frames(3)
	r.click("button/Keep mine")
	assert.Equal(t, []float32{3, edited}, []float32{rateIn(t, path), r.playing()})
	r.press(input.KeyS, input.Control)
	assert.Equal(t, []float32{edited, 3}, []float32{rateIn(t, path), rateIn(t, path+".1.bak")})
}

func TestAReadOnlyEffectIsNotReplaced(t *testing.T) {
	path := writeRate(t, filepath.Join(t.TempDir(), "a.effect"), 10)
	require.NoError(t, os.Chmod(path, 0o400))
	r := newEffectRig(t, path)
	edited := r.raise()
	r.save(true, r.Quit)
	assert.Equal(t, []float32{10, edited}, []float32{rateIn(t, path), r.playing()})
	assert.False(t, r.quit)
}

func TestSavingABuiltinEffectAsksForAFile(t *testing.T) {
	r := newEffectRig(t, "builtin:smoke.effect")
	other := r.spawn(entity.None, "More smoke", geom.Identity())
	r.emitters.Add(other)
	edited := r.raise()
	r.press(input.KeyS, input.Control)
	assert.False(t, r.Document.Dirty(), "The scene does not wait for the answer.")
	r.enter("mine")
	r.frames(3)
	assert.Equal(t, edited, rateIn(t, filepath.Join(filepath.Dir(r.scene), "mine.effect")))
	text, err := os.ReadFile(r.scene)
	require.NoError(t, err)
	assert.Equal(t, 2, strings.Count(string(text), "mine.effect"))
	assert.True(t, r.mayClose())
}
