package lamps

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/render"
)

func (s *stage) move(id entity.ID, to vec3) {
	local := s.Entities.Local(id)
	local.Position = to
	s.Entities.SetLocal(id, local)
}

func TestAStillLampIsDrawnOnce(t *testing.T) {
	s := newStage(t)
	s.lamp(vec3{0, 1, 0}, 3)
	near, far := s.block(vec3{1.5, 0.8, -0.2}, vec3{1.9, 1.2, 0.2}), s.block(vec3{9, 0, 0}, vec3{10, 1, 1})
	first, faces := s.frame()
	require.Equal(t, 6, faces)

	start := s.Camera
	for i := range 8 { // The camera drifts, and looks at the sky for two frames.
		s.Camera.Position[0] += 0.1
		s.Camera.Pitch = []float32{-89, 80}[boolToUint(i == 3 || i == 4)]
		s.move(far, vec3{9, 0, float32(i)})
		_, faces = s.frame()
		require.Zero(t, faces, "frame %d", i)
	}
	s.Camera = start
	again, _ := s.frame()
	assert.True(t, slices.Equal(first, again))

	s.move(near, vec3{1.7, 1, 0.3})
	_, faces = s.frame()
	assert.Equal(t, 1, faces, "Only the face that sees the box has changed.")
}

func TestOnlyTheFacesThatTheCameraNeedsAreDrawn(t *testing.T) {
	s := newStage(t)
	s.Camera = render.NewCamera(vec3{0, 1, 0}, 0, 0)
	s.lamp(vec3{0, 1, 4}, 5)
	_, faces := s.frame()
	assert.Less(t, faces, 6)
}

func TestTheSizeOfTilesFollowsTheScreenWithHysteresis(t *testing.T) {
	s := newStage(t)
	s.settings.Resolution, s.Camera.FieldOfView = 2048, 10 // The lamp's range of 2 m is 1097 pixels over the distance.
	s.lamp(vec3{0, 1, 0}, 2)
	drawsAt := func(distance float32) bool {
		s.Camera.Position[1] = 1 + distance
		_, faces := s.frame()
		return faces > 0
	}
	assert.True(t, drawsAt(9)) // 122 pixels get 64 texels.
	assert.False(t, drawsAt(8) || drawsAt(9) || drawsAt(8), "The size should not flicker between 122 and 137 pixels.")
	assert.True(t, drawsAt(6))
	assert.False(t, drawsAt(9))
	assert.True(t, drawsAt(16))
}

// The second view draws everything afresh in every frame. Lamps and boxes move in and out of sight, and the camera turns.
func TestKeptShadowsEqualFreshOnes(t *testing.T) {
	s, r := newStage(t), rand.New(rand.NewPCG(5, 6))
	s.settings.Resolution, s.Shadows.Distance = 2048, 40
	place := func() vec3 { return vec3{r.Float32()*12 - 6, 0.3 + 2*r.Float32(), r.Float32()*12 - 6} }
	var movers []entity.ID
	for range 7 { // These have more faces than one round of culling holds.
		movers = append(movers, s.lamp(place(), 5))
	}
	for range 12 {
		at := place()
		movers = append(movers, s.block(at, at.Add(vec3{0.7, 0.7, 0.7})))
	}
	s.Sun(vec3{0, -1, 0.1})
	s.Sun(vec3{1, -1, 0})
	s.Spawn(entity.None, geom.Facing(vec3{0, 4, 0}, vec3{1, -2, 0}), engine.With(render.SpotLight{LightColor: matt, Falloff: bulb(9).Falloff, OuterCone: 40}))
	fresh, err := s.NewView(engine.ViewConfig{Format: s.Screen.Frames.Format()})
	require.NoError(t, err)
	for i := range 25 {
		s.Camera = render.NewCamera(vec3{float32(i) / 10, 3, 0}, r.Float32()*360, -30)
		kept := s.Draw(tick)
		*s.Switch("shadowcache") = false
		require.True(t, slices.Equal(kept.Pix, s.Screen.Draw(fresh.Draw).Pix), "frame %d", i)
		*s.Switch("shadowcache") = true
		s.move(movers[r.IntN(len(movers))], place())
	}
}

// booths puts lamps in a row along Z, to the left of a wall. It returns them, and for each a point that only it could light through the wall.
func (s *stage) booths(count int) (lamps []entity.ID, behind []vec3) {
	s.Camera = render.NewCamera(vec3{0.2, 14, 0}, 90, -89)
	s.block(vec3{-0.1, 0, -20}, vec3{0, 1, 20})
	for i := range count {
		z := 1.5 * (float32(i) - float32(count-1)/2)
		lamps, behind = append(lamps, s.lamp(vec3{-0.4, 0.4, z}, 1.3)), append(behind, vec3{0.4, 0, z})
	}
	return lamps, behind
}

func TestLampsThatWaitForTheBudgetStayDark(t *testing.T) {
	s := newStage(t)
	s.settings.Budget = 12
	s.frame()
	_, behind := s.booths(8)
	for i := range 4 {
		light, faces := s.frame()
		assert.Equal(t, []int{12, 2 * (i + 1)}, []int{faces, s.stats.Shadowed})
		for _, point := range behind {
			assert.Zero(t, s.at(light, point).X(), "frame %d, at %v", i, point)
		}
	}
}

func TestTheFirstFrameIsComplete(t *testing.T) {
	s := newStage(t)
	s.settings.Budget = 6
	s.booths(8)
	s.frame()
	assert.Equal(t, 8, s.stats.Shadowed)
}

func TestTheLeastImportantShadowFadesOut(t *testing.T) {
	s := newStage(t) // Its atlas holds eight lamps.
	lamps, behind := s.booths(9)
	intensity := func(i int) *float32 { return &entity.TableOf[render.PointLight](s.Entities).Get(lamps[i]).Intensity }
	s.Step(0)
	*intensity(0), *intensity(4) = 0.1, 0.4
	light, _ := s.frame()
	require.Equal(t, 8, s.stats.Shadowed)
	require.Positive(t, s.at(light, behind[0]).X())
	require.Zero(t, s.at(light, behind[4]).X())

	*intensity(0) = 2
	var rising, falling []float32
	for range 20 {
		light, _ = s.frame()
		rising, falling = append(rising, s.at(light, behind[4]).X()), append(falling, s.at(light, behind[0]).X())
	}
	plain := s.without("lamps")
	for i := range rising {
		faded := min(float32(i+1)*tick/fadeSeconds, 1)
		assert.InDelta(t, faded, rising[i]/s.at(plain, behind[4]).X(), 0.07, "frame %d", i)
		assert.InDelta(t, 1-faded, falling[i]/s.at(plain, behind[0]).X(), 0.07, "frame %d", i)
	}
}

func TestMovingLampsBeyondTheBudgetGiveUpTheirShadows(t *testing.T) {
	s := newStage(t)
	s.settings.Budget = 12
	lamps, behind := s.booths(4)
	s.frame()
	var faces int
	for i := range 40 {
		for j, lamp := range lamps {
			s.move(lamp, vec3{-0.4, 0.4 + float32(i+1)/1000, behind[j].Z()})
		}
		_, faces = s.frame()
	}
	assert.Equal(t, []int{12, 2}, []int{faces, s.stats.Shadowed})
	for range pressureLimit + 6 {
		s.Draw(0.1)
	}
	assert.Equal(t, 4, s.stats.Shadowed, "Once the lamps are still, all their shadows should come back.")
}

func (s *stage) crowd(count int) (lamps []entity.ID) {
	r := rand.New(rand.NewPCG(7, 8))
	for range count {
		lamps = append(lamps, s.lamp(vec3{r.Float32()*10 - 5, 0.2, r.Float32()*8 - 4}, 0.3))
	}
	return lamps
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	s := newStage(t)
	lamps, box := s.crowd(200), s.block(vec3{}, vec3{1, 1, 1})
	s.frame()
	view, x := s.View(), float32(0)
	frame := func() {
		x += 0.001
		s.move(lamps[0], vec3{x, 1, 0})
		s.move(box, vec3{x, 0, 0})
		s.Step(tick)
		f, err := s.Screen.Frames.Begin()
		if err = cmp.Or(err, view.Draw(f), s.Screen.Frames.End()); err != nil {
			t.Fatal(err)
		}
	}
	for range 25 {
		frame()
	}
	assert.Zero(t, testing.AllocsPerRun(5, frame))
}

// BenchmarkChoosingAmong4096 times the CPU's decisions in one frame.
func BenchmarkChoosingAmong4096(b *testing.B) {
	s := newStage(b)
	s.crowd(4096)
	s.frame()
	c := newCache(s.View().View, s.Entities, DefaultSettings())
	b.ReportAllocs()
	for b.Loop() {
		c.update(tick)
	}
}
