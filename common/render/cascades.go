package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// MaxCascades must equal MAX_CASCADES in cascades.glsl.
const MaxCascades = 4

// blendFraction is the part at the end of each cascade that fades into the next, or into no shadow.
const blendFraction = 0.1

// ShadowSettings describe the cascaded shadow map of the sun.
type ShadowSettings struct {
	Cascades    int     `range:"1,4"`
	SplitWeight float32 `range:"0,1"`      // 0 gives even splits, and 1 gives logarithmic splits.
	Distance    float32 `range:"1,1000"`   // Shadows end this many metres from the camera.
	Resolution  int     `range:"128,4096"` // Each cascade is this many texels wide and high.
	FilterSize  int     `range:"1,7"`      // The PCF filter is this many samples wide and high.
	SlopeBias   float32 `range:"0,8"`      // SlopeBias is the slope-scaled depth bias, in texels.
	NormalBias  float32 `range:"0,4"`
	Bias, Snap  bool    // Turn off Bias to see shadow acne, and Snap to see shimmering.
}

// DefaultShadows returns the settings that a new scene has.
func DefaultShadows() ShadowSettings {
	return ShadowSettings{
		Cascades: 4, SplitWeight: 0.85, Distance: 200, Resolution: 2048, FilterSize: 3,
		SlopeBias: 1.5, NormalBias: 1, Bias: true, Snap: true,
	}
}

// Clamped returns the settings limited to values that work, since a scene file may hold any values.
func (s ShadowSettings) Clamped() ShadowSettings {
	s.Cascades, s.FilterSize = min(max(s.Cascades, 1), MaxCascades), min(max(s.FilterSize, 1), 7)
	s.Resolution = min(max(s.Resolution, 128), 4096) // Four layers of 4096 by 4096 take 256 MiB.
	s.SplitWeight, s.Distance = mgl32.Clamp(s.SplitWeight, 0, 1), mgl32.Clamp(s.Distance, 1, 10_000)
	s.SlopeBias, s.NormalBias = mgl32.Clamp(s.SlopeBias, 0, 8), mgl32.Clamp(s.NormalBias, 0, 4)
	if !s.Bias {
		s.SlopeBias, s.NormalBias = 0, 0
	}
	return s
}

// normalOffset returns how many texels a point is moved along its normal before the shadow lookup.
// The offset grows with the filter, so that even the corner samples stay above the surface.
func (s ShadowSettings) normalOffset() float32 {
	return s.NormalBias * (1 + float32(s.FilterSize-1)/2*math.Sqrt2)
}

// reach returns how many texels from a point the shadow lookup may read.
func (s ShadowSettings) reach() float32 { return float32(s.FilterSize)/2 + s.normalOffset() + 1 }

// cascade is the sun's view of one slice of the camera's frustum.
type cascade struct {
	Start, End float32       // The slice starts and ends this many metres in front of the camera.
	Corners    [8]mgl32.Vec3 // These are the slice's corners, in world space.

	Rotation             mgl32.Mat4 // Rotation turns world space into the sun's view space.
	Center               mgl32.Vec3 // The cascade is a box round this point of the sun's view space.
	HalfWidth, HalfDepth float32
	Texel                float32 // Texel is the width of one shadow-map texel, in metres.

	Matrix   mgl32.Mat4    // Matrix transforms world space to the cascade's clip space.
	ToTexels [2]mgl32.Vec4 // These rows transform world space to the column and the row of a texel.
}

// split returns the distance at which cascade i ends. It blends logarithmic splits, which give
// every cascade the same texels per pixel but make the first ones tiny, with even splits,
// which leave nearby shadows coarse. This is the "practical split scheme" of Zhang and others.
func (s ShadowSettings) split(i int, near float32) float32 {
	fraction := float32(i+1) / float32(s.Cascades)
	even := near + (s.Distance-near)*fraction
	logarithmic := near * float32(math.Pow(float64(s.Distance/near), float64(fraction)))
	return even + (logarithmic-even)*s.SplitWeight
}

// sliceSphere returns the smallest sphere around the camera's frustum between the depths start and end.
// The radius stays the same as the camera turns, so the size of a texel does too.
func sliceSphere(camera *Camera, aspect, start, end float32) (center mgl32.Vec3, radius float32) {
	tangent := float32(math.Tan(float64(mgl32.DegToRad(camera.FieldOfView)) / 2))
	spread := tangent * tangent * (1 + aspect*aspect) // spread is (a corner's distance from the view axis / its depth)².
	depth := min((start+end)/2*(1+spread), end)       // The centre is equally far from the near and the far corners.
	radius = float32(math.Sqrt(float64((end-depth)*(end-depth) + end*end*spread)))
	return camera.Position.Add(camera.Forward().Mul(depth)), radius
}

// fitCascade returns cascade i for sunlight that travels along direction.
func fitCascade(i int, s ShadowSettings, camera *Camera, aspect float32, direction mgl32.Vec3) cascade {
	start, end := camera.Near, s.split(i, camera.Near)
	if i > 0 {
		start = s.split(i-1, camera.Near) * (1 - blendFraction)
	}
	center, radius := sliceSphere(camera, aspect, start, end)
	corners := sliceCorners(camera, aspect, start, end)
	if camera.Orthographic() {
		center, radius, corners = orthoSlice(camera, aspect, start, end)
	}

	// Leave a border for the filter, the normal offset and the snapping.
	border := s.reach() + 1
	texel := 2 * radius / (float32(s.Resolution) - 2*border)
	half := texel * float32(s.Resolution) / 2

	// The sphere needs a depth range of one radius on each side of its centre.
	// A low sun sees the ground almost edge on, so the range is widened to keep the ground visible in the debug view.
	const lowestSun = 0.07 // This is the sine of 4 degrees.
	c := cascade{
		Start: start, End: end, Corners: corners, Rotation: geom.LookAt(mgl32.Vec3{}, direction, geom.Up()),
		Texel: texel, HalfWidth: half, HalfDepth: half * (1 + 2/max(mgl32.Abs(direction.Y()), lowestSun)),
	}
	c.moveTo(c.Rotation.Mul4x1(center.Vec4(1)).Vec3(), s.Snap)
	return c
}

func sliceCorners(camera *Camera, aspect, start, end float32) (corners [8]mgl32.Vec3) {
	tangent := float32(math.Tan(float64(mgl32.DegToRad(camera.FieldOfView)) / 2))
	forward, right := camera.Forward(), camera.Right()
	for i := range corners {
		x, y, depth := float32(i&1*2-1)*tangent*aspect, float32(i&2-1)*tangent, [2]float32{start, end}[i/4]
		corners[i] = camera.Position.Add(forward.Add(right.Mul(x)).Add(right.Cross(forward).Mul(y)).Mul(depth))
	}
	return corners
}

// moveTo centres the cascade on a point of the sun's view space. Snapping the point to whole texels
// keeps the texel grid fixed in the world, so shadow edges do not shimmer as the camera moves.
func (c *cascade) moveTo(center mgl32.Vec3, snap bool) {
	if snap {
		center[0] = c.Texel * float32(math.Round(float64(center[0]/c.Texel)))
		center[1] = c.Texel * float32(math.Round(float64(center[1]/c.Texel)))
	}
	c.Center = center
	c.Matrix = c.matrix(c.HalfDepth)
	for axis := range c.ToTexels {
		c.ToTexels[axis] = c.Matrix.Row(axis).Add(mgl32.Vec4{0, 0, 0, 1}).Mul(c.HalfWidth / c.Texel)
	}
}

// matrix returns the transform from world space to the cascade's clip space, for some range of depths.
func (c *cascade) matrix(halfDepth float32) mgl32.Mat4 {
	view := mgl32.Translate3D(-c.Center[0], -c.Center[1], -c.Center[2]).Mul4(c.Rotation)
	return geom.Ortho(-c.HalfWidth, c.HalfWidth, -c.HalfWidth, c.HalfWidth, -halfDepth, halfDepth).Mul4(view)
}

// casterPlanes returns planes that enclose everything that can cast a shadow into the cascade's slice.
// They are the slice's own planes, except the ones through which sunlight enters the slice.
func (c *cascade) casterPlanes(camera Camera, aspect float32, direction mgl32.Vec3, s ShadowSettings) geom.Frustum {
	camera.Near, camera.Far = c.Start, c.End
	planes := geom.FrustumOf(camera.WorldToClip(aspect))
	margin := c.Texel * (float32(s.FilterSize) + s.normalOffset() + 1) // The filter also reads the texels around a point.
	for i := range planes {
		normal := mgl32.Vec4(planes[i]).Vec3()
		planes[i][3] += margin * normal.Len()
		if normal.Dot(direction) > 0 {
			planes[i] = geom.Plane{}
		}
	}
	return planes
}
