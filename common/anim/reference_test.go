package anim_test

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/cairn/cairn/common/anim"
	"github.com/cairn/cairn/common/model"
)

// This file is the glTF specification, written out in float64. It shares no code with the package.

func widen(values []float32) []float64 {
	wide := make([]float64, len(values))
	for i, value := range values {
		wide[i] = float64(value)
	}
	return wide
}

// specValue is appendix C.
func specValue(c model.Channel, now float64) []float64 {
	times, values, perKey, middle := widen(c.Times), widen(c.Values), 1, 0
	if c.Interpolation == model.CubicSpline {
		perKey, middle = 3, 1
	}
	width := len(values) / len(times) / perKey
	at := func(key, which int) []float64 { return values[(key*perKey+which)*width:][:width] }
	k := 0
	for k+1 < len(times) && times[k+1] <= now {
		k++
	}
	if now <= times[0] && times[k] == times[0] || k == len(times)-1 || c.Interpolation == model.Step {
		return at(k, middle)
	}
	td := times[k+1] - times[k]
	t, v0, v1 := (now-times[k])/td, at(k, middle), at(k+1, middle)
	w0, w1 := 1-t, t
	if c.Property == model.Rotation && c.Interpolation == model.Linear {
		q0, q1 := mgl64.Vec4(v0).Normalize(), mgl64.Vec4(v1).Normalize()
		v0, v1 = q0[:], q1[:]
		if a := math.Acos(min(math.Abs(q0.Dot(q1)), 1)); a > 1e-7 {
			w0, w1 = math.Sin(a*(1-t))/math.Sin(a), math.Sin(a*t)/math.Sin(a)
		}
		w1 = math.Copysign(w1, q0.Dot(q1))
	}
	out := make([]float64, width)
	for i := range out {
		if out[i] = w0*v0[i] + w1*v1[i]; c.Interpolation == model.CubicSpline {
			out[i] = (2*t*t*t-3*t*t+1)*v0[i] + td*(t*t*t-2*t*t+t)*at(k, 2)[i] + (-2*t*t*t+3*t*t)*v1[i] + td*(t*t*t-t*t)*at(k+1, 0)[i]
		}
	}
	return out
}

// specProperty returns a node's property at a time, or rest if the clip leaves it alone.
func specProperty(clip *model.Clip, node int, property model.Property, now float64, rest []float32) []float64 {
	value := widen(rest)
	for _, c := range clip.Channels {
		if c.Node == node && c.Property == property {
			value = specValue(c, now)
		}
	}
	return value
}

func specLocal(m *model.Model, clip *model.Clip, node int, now float64) mgl64.Mat4 {
	rest := m.Nodes[node].Transform
	turn := rest.Rotation.V.Vec4(rest.Rotation.W)
	t, s := specProperty(clip, node, model.Translation, now, rest.Position[:]), specProperty(clip, node, model.Scale, now, rest.Scale[:])
	r := specProperty(clip, node, model.Rotation, now, turn[:])
	return mgl64.Translate3D(t[0], t[1], t[2]).Mul4(mgl64.Quat{W: r[3], V: mgl64.Vec3(r)}.Normalize().Mat4()).Mul4(mgl64.Scale3D(s[0], s[1], s[2]))
}

func specMatrix(m *model.Model, clip *model.Clip, node int, now float64) mgl64.Mat4 {
	if node == model.None {
		return mgl64.Ident4()
	}
	return specMatrix(m, clip, m.Nodes[node].Parent, now).Mul4(specLocal(m, clip, node, now))
}

// specPositions returns a part's vertices in the model. A skinned one's own node plays no part.
func specPositions(m *model.Model, clip *model.Clip, part model.Part, now float64) (positions []mgl64.Vec3) {
	node, mesh := m.Nodes[part.Node], &m.Meshes[part.Mesh]
	var joints []mgl64.Mat4
	if node.Skin != model.None {
		for i, joint := range m.Skins[node.Skin].Joints {
			joints = append(joints, specMatrix(m, clip, joint, now).Mul4(mgl64.Mat4(widen(m.Skins[node.Skin].InverseBind[i][:]))))
		}
	}
	weights := specProperty(clip, part.Node, model.Weights, now, node.Weights)
	for i, v := range mesh.Vertices {
		p, matrix := mgl64.Vec3(widen(v.Position[:])), mgl64.Mat4{}
		for t, target := range mesh.Targets {
			p = p.Add(mgl64.Vec3(widen(target.Positions[i][:])).Mul(weights[t]))
		}
		if joints == nil {
			matrix = specMatrix(m, clip, part.Node, now)
		}
		for k := 0; joints != nil && k < 4; k++ {
			matrix = matrix.Add(joints[mesh.Influences[i].Joints[k]].Mul(float64(mesh.Influences[i].Weights[k])))
		}
		positions = append(positions, matrix.Mul4x1(p.Vec4(1)).Vec3())
	}
	return positions
}

// deformed is what a renderer makes of a pose, in the space of the part's node.
func deformed(part *anim.Part, mesh *model.Mesh, pose *anim.Pose) []mgl32.Vec3 {
	joints := make([]anim.Affine, len(part.Joints))
	for i, node := range part.Joints {
		if joints[i].SetProduct(&pose.Matrices[node], &part.InverseBind[i]); part.FromModel != nil {
			joints[i].SetProduct(part.FromModel, &joints[i])
		}
	}
	return anim.Deform(mesh, joints, part.Weights(pose))
}
