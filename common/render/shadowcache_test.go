package render_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/render"
)

// grove spawns a floor, and boxes that float over it.
func (l *lab) grove(r *rand.Rand, count int) (boxes []entity.ID) {
	l.Shadows.Resolution, l.Shadows.Distance = 300, 40 // The tiles of this size differ in width.
	l.Camera = render.NewCamera(mgl32.Vec3{0, 3, 0}, 0, -25)
	l.Wall(mgl32.Vec3{-200, -1, -200}, mgl32.Vec3{200, 0, 200}, white)
	for range count {
		at := scatter(r, 40)
		at[1] = 0.5 + 2*r.Float32()
		boxes = append(boxes, l.cube(at, white, engine.DefaultStyle()))
	}
	return boxes
}

// casters returns how many instances the latest frame drew into the shadow map.
func (l *lab) casters() (count int) {
	l.counts()
	for _, view := range l.View().CullViews()[:render.MaxCascades] {
		count += view.Visible
	}
	return count
}

// Two windows differ by whole texels, so the rasteriser may round an edge the other way. That changes this many bytes of a picture.
const edgeRounding = 6

// differenceFrom draws a frame, and counts the bytes in which it differs from that of a view that keeps no shadows.
func (l *lab) differenceFrom(fresh *engine.View) (different int) {
	got := l.Draw(0)
	*l.Switch("shadowcache") = false
	want := l.Screen.Draw(fresh.Draw)
	*l.Switch("shadowcache") = true
	for i := range got.Pix {
		if d := int(got.Pix[i]) - int(want.Pix[i]); max(d, -d) > 16 {
			different++
		}
	}
	return different
}

// Whatever the camera, the sun and the objects do, each frame looks as it does with a shadow map that is drawn afresh.
func TestKeptShadowsEqualFreshOnes(t *testing.T) {
	l, r := newLab(t, 96, 54), rand.New(rand.NewPCG(15, 15))
	boxes, sun := l.grove(r, 500), l.Sun(mgl32.Vec3{1, -1, 0.4})
	fresh, err := l.NewView(engine.ViewConfig{Format: l.Screen.Frames.Format()})
	require.NoError(t, err)
	scrolls, kept := 0, 0
	for frame := range 150 {
		l.Camera.Position = l.Camera.Position.Add(geom.Up().Cross(l.Camera.Right()).Mul(0.3))
		l.Camera.Turn([]float32{0, 9, -2}[frame/15%3], 0)
		ahead := l.Camera.Position.Add(l.Camera.Forward().Mul(5)).Add(scatter(r, 1))
		switch i := r.IntN(len(boxes)); {
		case frame == 70:
			l.Entities.SetLocal(sun, geom.Facing(origin, mgl32.Vec3{-1, -0.6, 0.2}))
		case frame == 110:
			l.Camera.Position = mgl32.Vec3{20, 3, 20}
		case frame%9 == 0:
			l.Remove(boxes[len(boxes)-1]) // the one that was added in view
			boxes = boxes[:len(boxes)-1]
		case frame%9 == 6:
			boxes = append(boxes, l.cube(ahead, white.Mul(0.4), engine.DefaultStyle()))
		case frame%9 < 3:
			l.Entities.SetLocal(boxes[i%2], pose(ahead, white.Mul(0.4), 40, geom.Up()))
		}
		require.LessOrEqual(t, l.differenceFrom(fresh), edgeRounding, "frame %d", frame)
		if slices.ContainsFunc(l.View().Graph.Passes(), func(p *graph.Pass) bool { return p.Name == "scroll shadows" && p.Ran }) {
			scrolls++
		}
		l.counts()
		if last := render.MaxCascades - 1; l.View().CullViews()[last].Visible < fresh.CullViews()[last].Visible/2 {
			kept++
		}

	}
	assert.Greater(t, scrolls, 20)
	assert.Greater(t, kept, 80, "Most frames draw less than half of the last cascade's casters.")
}

func TestKeptShadowsSurviveASuddenChange(t *testing.T) {
	l := newLab(t, 96, 54)
	fresh, err := l.NewView(engine.ViewConfig{Format: l.Screen.Frames.Format()})
	require.NoError(t, err)
	check := func(name string, change func(l *lab)) {
		l.run(name, func(t *testing.T, l *lab) {
			l.grove(rand.New(rand.NewPCG(2, 5)), 500)
			l.Sun(mgl32.Vec3{0, -1, 0.6})
			for range render.SettleFrames + 1 {
				l.Draw(0)
			}
			change(l)
			assert.LessOrEqual(t, l.differenceFrom(fresh), edgeRounding)
		})
	}
	check("cascades go and come back", func(l *lab) {
		l.Shadows.Cascades = 1
		l.cube(mgl32.Vec3{0, 2, -8}, white, engine.DefaultStyle())
		l.Draw(0)
		l.Shadows.Cascades = render.MaxCascades
	})
	check("the camera is not a number for a frame", func(l *lab) {
		l.Camera.Position[0] = float32(math.NaN())
		l.Draw(0)
		l.Camera.Position[0] = 0
	})
	check("casters have no finite place", func(l *lab) {
		for _, x := range []float64{math.NaN(), math.Inf(1), 1e38} {
			l.Spawn(entity.None, pose(mgl32.Vec3{float32(x), 1, -5}, white, 0, geom.Up()), l.Mesh(l.Kinds.MeshRenderer.Initial()))
			l.Spawn(entity.None, pose(mgl32.Vec3{0, -100, -5}, mgl32.Vec3{float32(x), 1, 1}, 0, geom.Up()), l.Mesh(l.Kinds.MeshRenderer.Initial()))
		}
	})
	check("the camera jumps far across the light", func(l *lab) {
		l.Wall(mgl32.Vec3{39900, -1, -200}, mgl32.Vec3{40100, 0, 200}, white)
		l.cube(mgl32.Vec3{40000, 1.5, -4.5}, white.Mul(0.5), engine.DefaultStyle())
		l.Shadows.Resolution = 1024
		for range render.SettleFrames + 1 {
			l.Draw(0)
		}
		l.Camera.Position[0] = 40000
	})
}

func TestOnlyWhatChangesIsDrawnAgain(t *testing.T) {
	l := newLab(t, 32, 18)
	box := l.grove(rand.New(rand.NewPCG(1, 5)), 500)[0]
	l.Sun(mgl32.Vec3{1, -1, 0.4})
	for range render.SettleFrames + 1 {
		l.Draw(0)
	}
	all := l.casters()
	require.Greater(t, all, 200)

	l.Draw(0)
	assert.Zero(t, l.casters(), "Nothing has moved.")
	l.Entities.SetLocal(box, geom.At(mgl32.Vec3{0, 1, -20}))
	l.Draw(0)
	assert.Positive(t, l.casters())
	assert.Less(t, l.casters(), all/10, "Only the box and its neighbours are drawn.")
	l.cube(mgl32.Vec3{0, 1, -5}, white, engine.Style{CastsShadow: false})
	l.Draw(0)
	assert.Zero(t, l.casters(), "An object that casts no shadow changes none.")

	step, draw := 0, l.View().Draw
	assert.Zero(t, testing.AllocsPerRun(30, func() {
		step++
		l.Camera.Position[0] += 0.2
		l.Entities.SetLocal(box, geom.At(mgl32.Vec3{float32(step % 2), 1, -20}))
		l.Step(0)
		l.Screen.Frame(draw)
	}))
}

// A view may be drawn less often than the scene changes, as a monitor's is.
func TestKeptShadowsCatchUpWithSkippedFrames(t *testing.T) {
	l := newLab(t, 96, 54)
	boxes := l.grove(rand.New(rand.NewPCG(2, 5)), 500)
	l.Sun(mgl32.Vec3{0, -1, 0.6})
	fresh, err := l.NewView(engine.ViewConfig{Format: l.Screen.Frames.Format()})
	require.NoError(t, err)
	l.Draw(0)
	all := l.casters()
	for range render.SettleFrames + 1 {
		l.Draw(0)
	}
	for _, skipped := range []int{3, 40} {
		for i := range skipped {
			l.Entities.SetLocal(boxes[i], pose(mgl32.Vec3{float32(i%3) - 1, 1, -4 - float32(skipped+i)/20}, white.Mul(0.4), 40, geom.Up()))
			l.Step(0)
		}
		assert.LessOrEqual(t, l.differenceFrom(fresh), edgeRounding, "After %d frames that it did not draw.", skipped)
		if skipped == 3 {
			assert.Less(t, l.casters(), all/2, "After a short gap it draws only what has changed.")
		}
	}
}
