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
	SplitWeight float32 `range:"0,1"`      // from even splits to logarithmic ones
	Distance    float32 `range:"1,1000"`   // metres from the camera at which shadows end
	Resolution  int     `range:"128,4096"` // texels along a side of each cascade
	FilterSize  int     `range:"1,7"`      // samples along a side of the filter
	SlopeBias   float32 `range:"0,8"`      // in texels
	NormalBias  float32 `range:"0,4"`
	Bias, Snap  bool    // turn them off to see acne and shimmer
}

// DefaultShadows returns the settings that a new scene has.
func DefaultShadows() ShadowSettings {
	return ShadowSettings{
		Cascades: 4, SplitWeight: 0.85, Distance: 200, Resolution: 2048, FilterSize: 3,
		SlopeBias: 1.5, NormalBias: 1, Bias: true, Snap: true,
	}
}

// Clamped returns the nearest settings that work, whatever a file has said.
func (s ShadowSettings) Clamped() ShadowSettings {
	s.Cascades, s.FilterSize = min(max(s.Cascades, 1), MaxCascades), min(max(s.FilterSize, 1), 7)
	s.Resolution = min(max(s.Resolution, 128), 4096) // four layers of 4096 take 256 MiB
	s.SplitWeight, s.Distance = mgl32.Clamp(s.SplitWeight, 0, 1), mgl32.Clamp(s.Distance, 1, 10_000)
	s.SlopeBias, s.NormalBias = mgl32.Clamp(s.SlopeBias, 0, 8), mgl32.Clamp(s.NormalBias, 0, 4)
	if !s.Bias {
		s.SlopeBias, s.NormalBias = 0, 0
	}
	return s
}

// normalOffset is how many texels a point is lifted off its surface: as far as
// the filter's corners reach, so that none of its samples lands under that surface.
func (s ShadowSettings) normalOffset() float32 {
	return s.NormalBias * (1 + float32(s.FilterSize-1)/2*math.Sqrt2)
}

// cascade is the sun's view of one slice of the camera's.
type cascade struct {
	Matrix     mgl32.Mat4 // from the world to this cascade's clip space
	Cube       mgl32.Mat4 // the same for just the cube around the slice, to show it
	Start, End float32    // of the slice, in metres along the camera's forward axis
	Texel      float32    // metres
}

// split returns where cascade i ends. Logarithmic splits give each cascade the
// same texels to a pixel, but crowd them at the camera's feet; even splits waste
// the near ones. The practical scheme of Zhang and others mixes the two.
func (s ShadowSettings) split(i int, near float32) float32 {
	fraction := float32(i+1) / float32(s.Cascades)
	even := near + (s.Distance-near)*fraction
	logarithmic := near * float32(math.Pow(float64(s.Distance/near), float64(fraction)))
	return even + (logarithmic-even)*s.SplitWeight
}

// sliceSphere returns the smallest sphere around the view from start to end. Its
// radius does not depend on where the camera looks, so neither does a texel's size.
func sliceSphere(camera *Camera, aspect, start, end float32) (center mgl32.Vec3, radius float32) {
	tangent := float32(math.Tan(float64(mgl32.DegToRad(camera.FieldOfView)) / 2))
	spread := tangent * tangent * (1 + aspect*aspect) // (a corner's distance from the axis / its depth)²
	depth := min((start+end)/2*(1+spread), end)       // as far from the near corners as from the far ones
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

	// Leave a border for the filter, the normal offset and the snapping.
	border := float32(s.FilterSize)/2 + s.normalOffset() + 2
	texel := 2 * radius / (float32(s.Resolution) - 2*border)
	half := texel * float32(s.Resolution) / 2

	// The sun's view only turns. All moving is done after it, in whole texels,
	// so that the same places in the world stay at the centres of texels.
	rotation := geom.LookAt(mgl32.Vec3{}, direction, geom.Up())
	at := rotation.Mul4x1(center.Vec4(1))
	if s.Snap {
		at[0] = texel * float32(math.Round(float64(at[0]/texel)))
		at[1] = texel * float32(math.Round(float64(at[1]/texel)))
	}
	// The sphere needs a depth range of one radius either way. The rest keeps
	// the ground under a low sun, which is seen almost edge on, in the depth view.
	const lowestSun = 0.07 // the sine of 4 degrees
	halfDepth := half * (1 + 2/max(mgl32.Abs(direction.Y()), lowestSun))
	view := mgl32.Translate3D(-at[0], -at[1], -at[2]).Mul4(rotation)
	return cascade{
		Matrix: geom.Ortho(-half, half, -half, half, -halfDepth, halfDepth).Mul4(view),
		Cube:   geom.Ortho(-half, half, -half, half, -half, half).Mul4(view),
		Start:  start, End: end, Texel: texel,
	}
}

// casterPlanes returns planes round all that can cast a shadow into the cascade's slice of
// the view, which is far less than its map has room for. What is outside one of the slice's
// planes cannot, unless sunlight crosses that plane inwards.
func (c cascade) casterPlanes(camera Camera, aspect float32, direction mgl32.Vec3, s ShadowSettings) geom.Frustum {
	camera.Near, camera.Far = c.Start, c.End
	planes := geom.FrustumOf(camera.WorldToClip(aspect))
	margin := c.Texel * (float32(s.FilterSize) + s.normalOffset() + 1) // a point also looks at the texels around it
	for i := range planes {
		normal := mgl32.Vec4(planes[i]).Vec3()
		planes[i][3] += margin * normal.Len()
		if normal.Dot(direction) > 0 {
			planes[i] = geom.Plane{}
		}
	}
	return planes
}
