package anim

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/model"
)

// Pose is a rig at one moment. It is a structure of arrays, as clips are: most
// set only rotations, and then touch nothing else. The zero value is ready for [Rig.Sample].
type Pose struct {
	// By node, relative to its parent.
	Translations []mgl32.Vec3
	Rotations    []mgl32.Quat
	Scales       []mgl32.Vec3

	Weights  []float32 // of every morph target; see [Part.Weights]
	Matrices []Affine  // by node, into the model's space, as of the latest [Rig.Place]
}

func (p *Pose) set(from *Pose) {
	p.Translations = append(p.Translations[:0], from.Translations...)
	p.Rotations = append(p.Rotations[:0], from.Rotations...)
	p.Scales = append(p.Scales[:0], from.Scales...)
	p.Weights = append(p.Weights[:0], from.Weights...)
}

// Local returns a node's transform, relative to its parent.
func (p *Pose) Local(node int) geom.Transform {
	return geom.Transform{Position: p.Translations[node], Rotation: p.Rotations[node], Scale: p.Scales[node]}
}

// Blend moves p a fraction of the way, from 0 to 1, to another pose of the same rig.
// Blending matrices instead would shrink every limb that turns.
func (p *Pose) Blend(to *Pose, fraction float32) {
	for i := range p.Rotations {
		mix(p.Translations[i][:], p.Translations[i][:], to.Translations[i][:], fraction)
		slerp(&p.Rotations[i], &p.Rotations[i], &to.Rotations[i], fraction)
		mix(p.Scales[i][:], p.Scales[i][:], to.Scales[i][:], fraction)
	}
	mix(p.Weights, p.Weights, to.Weights, fraction)
}

// Place works out a pose's Matrices. Parents come first, so one pass is enough.
func (r *Rig) Place(p *Pose) {
	p.Matrices = slices.Grow(p.Matrices[:0], len(r.parents))[:len(r.parents)]
	for i := range p.Matrices {
		p.Matrices[i].compose(&p.Translations[i], &p.Rotations[i], &p.Scales[i])
	}
	for i, parent := range r.parents {
		if parent != model.None {
			p.Matrices[i].SetProduct(&p.Matrices[parent], &p.Matrices[i])
		}
	}
}

func mix(out, a, b []float32, fraction float32) {
	for i := range out {
		out[i] = a[i] + (b[i]-a[i])*fraction
	}
}

// slerp is [geom.Slerp], quicker for the small turns between two keys. For those it takes
// sin(tθ)/sin θ from its series in cos θ - 1, as in Eberly's "A Fast and Accurate Algorithm for Computing SLERP".
func slerp(out, a, b *mgl32.Quat, t float32) {
	const smallTurn = 0.97 // the cosine of half of 28 degrees; three terms are then as exact as a float32
	cosine, sign := a.W*b.W+a.V[0]*b.V[0]+a.V[1]*b.V[1]+a.V[2]*b.V[2], float32(1)
	if cosine < 0 { // b and -b are one rotation, and the nearer of them is the short way round
		cosine, sign = -cosine, -1
	}
	if cosine < smallTurn {
		*out = geom.Slerp(*a, *b, t)
		return
	}
	weightA, weightB := arcWeight(1-t, cosine-1), sign*arcWeight(t, cosine-1)
	out.W = a.W*weightA + b.W*weightB
	out.V[0], out.V[1], out.V[2] = a.V[0]*weightA+b.V[0]*weightB, a.V[1]*weightA+b.V[1]*weightB, a.V[2]*weightA+b.V[2]*weightB
}

func arcWeight(t, x float32) float32 {
	tt := t * t
	return t * (1 + (tt-1)*x*(1.0/3)*(1+(tt-4)*x*(1.0/10)*(1+(tt-9)*x*(1.0/21))))
}
