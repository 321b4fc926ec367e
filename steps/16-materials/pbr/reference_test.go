package pbr

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/common/hdr"
)

// reference is the material on the CPU, for a surface that faces +Z. It uses other forms
// of the formulas than the shaders do, and integrates over a plain grid of directions.
type reference struct {
	finish
	toEye   mgl64.Vec3
	diffuse mgl64.Vec3
}

// microfacets returns D G / (4 n·v), which is the BRDF times Lambert's cosine, and Schlick's weight.
func (r *reference) microfacets(toLight mgl64.Vec3) (lobe, weight float64) {
	a2 := math.Pow(float64(r.roughness), 4)
	tan2 := func(v mgl64.Vec3) float64 { return 1/(v.Z()*v.Z()) - 1 }
	lambda := func(v mgl64.Vec3) float64 { return (math.Sqrt(1+a2*tan2(v)) - 1) / 2 }
	h := toLight.Add(r.toEye).Normalize()
	d := 1 / (math.Pi * a2 * math.Pow(h.Z(), 4) * math.Pow(1+tan2(h)/a2, 2))
	return d / (1 + lambda(toLight) + lambda(r.toEye)) / (4 * r.toEye.Z()), math.Pow(1-h.Dot(r.toEye), 5)
}

// overSphere visits the centres of a grid of longitudes and latitudes, which is laid out as a panorama is.
func overSphere(width, height int, visit func(x, y int, direction mgl64.Vec3, solidAngle float64)) {
	for y := range height {
		sin, cos := math.Sincos(math.Pi * (float64(y) + 0.5) / float64(height))
		for x := range width {
			east, north := math.Sincos(2 * math.Pi * ((float64(x)+0.5)/float64(width) - 0.5))
			visit(x, y, mgl64.Vec3{sin * east, cos, -sin * north}, sin*2*math.Pi*math.Pi/float64(width*height))
		}
	}
}

func newReference(f finish, toEye mgl32.Vec3) *reference {
	r := &reference{finish: f, toEye: widen(toEye).Normalize()}
	var albedo, grazing float64
	overSphere(512, 256, func(_, _ int, toLight mgl64.Vec3, solidAngle float64) {
		if toLight.Z() > 0 {
			lobe, weight := r.microfacets(toLight)
			albedo, grazing = albedo+lobe*solidAngle, grazing+lobe*weight*solidAngle
		}
	})
	bounces := func(f0 float64) (first, later float64) {
		first = f0*(albedo-grazing) + grazing
		for bounce := 1.0; bounce < 50; bounce++ {
			later += first * math.Pow((20*f0+1)/21*(1-albedo), bounce)
		}
		return first, later
	}
	first, later := bounces(0.04)
	for i, color := range widen(f.color) {
		_, metal := bounces(color)
		r.diffuse[i] = float64(f.metallic)*metal + float64(1-f.metallic)*(later+color*(1-first-later))
	}
	return r
}

// reflects returns the BRDF times Lambert's cosine.
func (r *reference) reflects(toLight mgl64.Vec3) (fraction mgl64.Vec3) {
	if toLight.Z() <= 0 {
		return fraction
	}
	lobe, weight := r.microfacets(toLight)
	for i, color := range widen(r.color) {
		f0 := 0.04 + (color-0.04)*float64(r.metallic)
		fraction[i] = lobe*(f0+(1-f0)*weight) + r.diffuse[i]/math.Pi*toLight.Z()
	}
	return fraction
}

// under returns the light that goes to the eye under a panorama that is turned to the right by some degrees.
func (r *reference) under(panorama *hdr.Image, degrees float32) (sum mgl64.Vec3) {
	turn := mgl64.Rotate3DY(mgl64.DegToRad(float64(-degrees)))
	overSphere(panorama.Width, panorama.Height, func(x, y int, direction mgl64.Vec3, solidAngle float64) {
		for i, fraction := range r.reflects(turn.Mul3x1(direction)) {
			sum[i] += fraction * float64(panorama.At(x, y)[i]) * solidAngle
		}
	})
	return sum
}

func widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func TestAgainstTheReference(t *testing.T) {
	l := newLab(t, side, side)
	face := mgl32.Vec3{0, 0, 0.5}
	finishes := []finish{{color: gold, metallic: 1, roughness: 0.4}, {color: gold, metallic: 1, roughness: 1}, {color: gold, metallic: 0.5, roughness: 0.6}, {color: mgl32.Vec3{0.6, 0.05, 0}, roughness: 0.4}}
	relativeError := func(want mgl64.Vec3, got mgl32.Vec3) float64 { return widen(got).Sub(want).Len() / want.Len() }

	l.run(t, "a light", func(t *testing.T) {
		toLight := mgl32.Vec3{-1, 0.2, 1}.Normalize()
		l.light(toLight, 0)
		for _, f := range finishes {
			plate := l.plate(f)
			for _, toEye := range []mgl32.Vec3{{0, 0, 2}, {1.5, -0.3, 1.5}, {2, 0, 0.4}, {-1, 1, 1}} {
				want := newReference(f, toEye).reflects(widen(toLight)).Mul(math.Pi)
				assert.Less(t, relativeError(want, l.pictureFrom(face.Add(toEye), face, plate)[middle]), 0.015, "%v from %v", f, toEye)
			}
		}
	})

	l.run(t, "a white diffuse surface gives back its light", func(t *testing.T) {
		l.light(mgl32.Vec3{0, 0, 1}, 0)
		assert.InDelta(t, 1, l.picture(l.plate(finish{color: white, roughness: 1}))[middle].Y(), 0.01)
	})

	// The split sum takes the eye to look along the normal, so that is where it should be right.
	l.run(t, "a panorama", func(t *testing.T) {
		studio := l.useStudio()
		for _, degrees := range []float32{0, -80, 100} {
			l.settings.Rotation = degrees
			l.settle()
			for _, f := range finishes {
				want := newReference(f, face).under(studio, degrees)
				got := relativeError(want, l.picture(l.plate(f))[middle])
				t.Logf("%v turned by %v: %.1f%%", f, degrees, 100*got)
				assert.Less(t, got, 0.05, "%v turned by %v", f, degrees)
			}
		}
	})
}
