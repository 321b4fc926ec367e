package animation

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/anim"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/internal/test/enginetest"
	"github.com/cairn/cairn/internal/test/rendertest"
	"github.com/cairn/cairn/steps/10-atmosphere/gi"
)

func TestLayouts(t *testing.T) {
	rendertest.AssertLayout[poseConstants](t, render.GLSL.File("mesh.vert").Replace(shaders.File(render.SlotDeform.File())), "DrawCall")
}

// Where the end of the forearm is, as the elbow bends.
var straight, halfBent, bent = mgl32.Vec2{0, 1.85}, mgl32.Vec2{-0.6, 1.6}, mgl32.Vec2{-0.85, 1}

func TestVerticesAreDrawnAndPickedWhereTheirJointsPutThem(t *testing.T) {
	s := newStage(t)
	arm := s.place("OPAQUE.gltf", geom.Identity())
	s.draw()
	s.expect(straight, bent, "The first clip starts straight")
	s.Time = 2.5
	s.draw()
	s.expect(halfBent, straight, "It loops")
	s.hold(arm, "bend", 1)
	s.draw()
	s.expect(bent, halfBent, "It is paused at its end")
	s.hold(arm, "swell", 1)
	s.draw()
	s.expect(mgl32.Vec2{0.45, 1.5}, mgl32.Vec2{0.45, 0.5}, "A morph target comes before the skin")

	mirrored := geom.At(mgl32.Vec3{1, 0, 0})
	mirrored.Scale[0] = -1
	s.Entities.SetLocal(arm, mirrored)
	s.hold(arm, "bend", 1)
	s.draw()
	s.expect(mgl32.Vec2{1.85, 1}, mgl32.Vec2{0.15, 1}, "It is moved and mirrored")
}

func TestALimbIsNotCulled(t *testing.T) {
	s := newStage(t)
	s.hold(s.place("OPAQUE.gltf", geom.At(mgl32.Vec3{3.4, 0, 0})), "bend", 1)
	s.draw()
	s.expect(mgl32.Vec2{2.6, 1}, mgl32.Vec2{2, 1}, "The arm stands outside the picture, and reaches into it")
}

func TestEachInstanceHasItsOwnPose(t *testing.T) {
	s := newStage(t)
	s.place("wall.obj", geom.At(mgl32.Vec3{0, 50, 0})) // so that the arms' batch is not the first
	s.draw()
	var arms []entity.ID
	for i, x := range []float32{-1.5, 0, 1.5} {
		arms = append(arms, s.place("OPAQUE.gltf", geom.At(mgl32.Vec3{x, 0, 0})))
		s.hold(arms[i], "bend", float32(i)/2)
	}
	right := mgl32.Vec2{1.5, 0}
	s.draw()
	assert.Len(t, s.Batches(), 2, "They are one draw, and the wall is another")
	s.expect(straight.Sub(right), bent.Sub(right), "The first arm is straight")
	s.expect(halfBent, straight, "The second is half bent")
	s.expect(bent.Add(right), straight.Add(right), "The third is bent")

	s.Remove(arms[0])
	s.Entities.SetLocal(arms[1], geom.At(mgl32.Vec3{40, 0, 0}))
	s.draw()
	s.expect(bent.Add(right), straight.Add(right), "The third is still bent when the first has gone and the second is out of sight")
	s.hold(arms[2], "bend", 0)
	s.hold(arms[1], "bend", 1)
	s.Entities.SetLocal(arms[1], geom.Identity())
	s.Entities.SetLocal(arms[2], geom.At(mgl32.Vec3{40, 0, 0}))
	s.draw()
	s.expect(bent, straight, "The second keeps its pose when another is culled")
}

func TestAHundredSkins(t *testing.T) {
	s := newStage(t)
	s.hold(s.place("hundred.gltf", geom.At(mgl32.Vec3{-4 * 99, 0, 0})), "bend", 1)
	s.draw()
	assert.Equal(t, 100, s.player.skins.Len())
	s.expect(bent, straight, "The last of them bends")
}

// Turning the root joint must look just like turning the rigid mesh: its light, its shadow, and the light that it bounces.
func TestEveryPassDrawsThePose(t *testing.T) {
	s := newStage(t, gi.Feature())
	s.Debug.View, *enginetest.Find[*gi.Settings](s.Lab) = "", gi.Settings{On: true, Strength: 4, CellSize: 0.4, Steps: 3}
	s.place("wall.obj", geom.Identity())
	s.Sun(mgl32.Vec3{-1, 0, -1})
	files := []string{"OPAQUE.gltf", "BLEND.gltf"}
	if os.Getenv("CAIRN_FULL") != "" { // each kind has its own pipelines, which are slow to build
		files = append(files, "MASK.gltf")
	}
	for _, file := range files {
		arm := s.place(file, geom.Identity())
		s.hold(arm, "twist", 1)
		posed := slices.Clone(s.draw().Pix)
		s.player.animators.Remove(arm)
		unturned := slices.Clone(s.draw().Pix)
		assert.Zero(t, s.player.skins.Len())
		turned := geom.Identity()
		turned.Rotation = mgl32.QuatRotate(math.Pi/4, geom.Up())
		s.Entities.SetLocal(arm, turned)
		rigid := s.draw().Pix
		assert.Less(t, differences(rigid, posed), 4, "A joint that turns %s should look the same as turning the whole model", file)
		assert.Greater(t, differences(rigid, unturned), 100, file)
		s.Remove(arm)
	}
}

func TestAKeptShadowFollowsThePose(t *testing.T) {
	s := newStage(t)
	s.Debug.View = ""
	s.place("wall.obj", geom.Identity())
	s.Sun(mgl32.Vec3{-1, 0, -1})
	arm := s.place("OPAQUE.gltf", geom.Identity())
	s.hold(arm, "twist", 0)
	for range 10 { // The engine keeps a shadow map that has stood still for this long.
		s.draw()
	}
	s.hold(arm, "twist", 1)
	kept := slices.Clone(s.draw().Pix)
	*s.Switch("shadowcache") = false
	assert.Less(t, differences(kept, s.draw().Pix), 4)
}

func differences(a, b []byte) (channels int) {
	for i := range a {
		if max(a[i], b[i])-min(a[i], b[i]) > 6 {
			channels++
		}
	}
	return channels
}

// elbow returns the entity of an arm's elbow, and by how many degrees it is bent.
func (s *stage) elbow(arm entity.ID) (entity.ID, float32) {
	s.update()
	for id := range s.Entities.Subtree(arm) {
		if s.Document.Name(id) == "elbow" {
			return id, mgl32.RadToDeg(2 * float32(math.Asin(float64(s.Entities.Local(id).Rotation.Z()))))
		}
	}
	require.FailNow(s.t, "the arm has no elbow")
	return entity.None, 0
}

func TestPlayback(t *testing.T) {
	s := newStage(t)
	s.Time = 100
	arm := s.place("OPAQUE.gltf", geom.Identity())
	a := s.player.animators.Get(arm)
	after := func(seconds float64, want float32, why string) {
		t.Helper()
		s.update()
		s.Time += seconds
		_, degrees := s.elbow(arm)
		assert.InDelta(t, want, degrees, 0.05, why)
	}
	after(0.25, 22.5, "A clip starts when its animator does")
	a.Speed = 2
	after(0.125, 45, "A new speed carries on from where the clip is")
	a.Paused = true
	after(7, 45, "Pausing holds the pose")
	assert.InDelta(t, 0.5, a.Time, 1e-6, "which is then what is saved")
	a.Paused, a.Speed = false, -1
	after(0.75, 67.5, "Backwards, it loops round from the start to the end")
	a.Loop, a.Speed = false, 1
	after(7, 90, "Without a loop it stops at the end")
	a.Clip, a.Fade = "swell", 2
	after(0.5, 67.5, "A quarter of the way through a cross-fade, three quarters of the old pose are left")
	after(2, 0, "After it, none is")
	a.Clip = "none such"
	after(2, 0, "An unknown clip is the rest pose")
	assert.Zero(t, testing.AllocsPerRun(3, s.update))
}

func TestAFileThatGainsARigStartsToMove(t *testing.T) {
	s, path, rigged := newStage(t), filepath.Join(t.TempDir(), "arm.gltf"), string(armFile("OPAQUE", 1))
	still := strings.NewReplacer(`"animations"`, `"a"`, `"skin"`, `"b"`, `"targets"`, `"c"`, `"JOINTS_0"`, `"_D"`).Replace(rigged)
	require.NoError(t, os.WriteFile(path, []byte(still), 0o600))
	arm := s.place(path, geom.Identity())
	require.Zero(t, s.player.animators.Len())
	replace := func(text string, skins int) {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		for deadline := time.Now().Add(time.Minute); s.player.skins.Len() != skins; s.draw() {
			require.True(t, time.Now().Before(deadline), "the file was not reloaded")
		}
	}
	replace(rigged, 1)
	s.hold(arm, "bend", 1)
	s.draw()
	s.expect(bent, straight, "It bends")
	_, degrees := s.elbow(arm)
	assert.InDelta(t, 90, degrees, 0.05)
	replace(still, 0)
	_, degrees = s.elbow(arm)
	assert.Zero(t, degrees)
}

func TestAnimatedThingsAreEditedAndSaved(t *testing.T) {
	s := newStage(t)
	arm, doc := s.place("OPAQUE.gltf", geom.Identity()), s.Document
	saved := func() string {
		path := filepath.Join(t.TempDir(), "scene.json")
		require.NoError(t, doc.Save(path))
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		return string(text)
	}
	atRest := saved()
	s.Time = 0.5
	s.update()
	s.Time = 1
	_, degrees := s.elbow(arm)
	assert.InDelta(t, 45, degrees, 0.05)
	assert.Equal(t, atRest, saved(), "playing changes nothing that is saved")

	form, _ := s.player.kind.Get(arm)
	s.player.kind.Set(arm, AnimatorData{form.File, anim.Playback{Clip: "bend", Time: 1, Paused: true}})
	doc.Duplicate(arm)
	doc.Update()
	doc.Delete(arm)
	s.draw()
	s.expect(bent, halfBent, "The copy has the pose")
	doc.Undo()
	doc.Undo()
	doc.Undo()
	s.draw()
	assert.Equal(t, atRest, saved())

	arm = s.Entities.FirstChild(entity.None)
	s.Time += 0.25
	elbow, degrees := s.elbow(arm)
	assert.InDelta(t, 22.5, degrees, 0.05, "what undo brings back plays again")
	s.player.kind.Remove(arm)
	s.draw()
	s.expect(straight, bent, "Without its animator it is at rest")
	assert.Equal(t, doc.Transform(elbow), s.Entities.Local(elbow))
}

func TestPlayChoosesTheClip(t *testing.T) {
	s := newStage(t)
	const arm = "builtin:OPAQUE.gltf"
	s.Spawn(entity.None, geom.Identity(), s.Model(arm), Play(s.Scene, arm, "swell"))
	s.draw()
	s.Time = 0.99
	s.draw()
	s.expect(mgl32.Vec2{0.45, 1.5}, bent, "It swells, and does not play its first clip")
}
