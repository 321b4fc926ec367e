package anim

import (
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/model"
)

// Bounds found by trying poses would miss those in between, and the cross-fades. So these
// come from the range of each value: an interpolation or a blend of values in a range stays
// in it. They are never too small. For a figure that walks they are about twice too wide.

// poseRange holds every value that a rig's nodes and weights take, in any clip.
type poseRange struct {
	parents              []int
	translations, scales []geom.Box
	rotations            []cone
	lowest, highest      []float32 // weights

	work int // vertices and nodes visited so far
}

// cone is the rotations within some angle of one in the middle. The short way between two of them
// stays inside while that angle is under 90 degrees. At 90, its cosine is 0, and it stands for them all.
type cone struct {
	middle       mgl32.Quat
	cosine, sine float32
}

func (r *Rig) newPoseRange() *poseRange {
	rest := &r.rest
	x := &poseRange{parents: r.parents, lowest: slices.Clone(rest.Weights), highest: slices.Clone(rest.Weights)}
	rotations := make([][]mgl32.Quat, len(r.parents))
	for i := range r.parents {
		x.translations = append(x.translations, geom.EmptyBox().Extend(rest.Translations[i]))
		x.scales = append(x.scales, geom.EmptyBox().Extend(rest.Scales[i]))
		rotations[i] = []mgl32.Quat{rest.Rotations[i]}
	}
	for _, clip := range r.Clips {
		for _, line := range clip.timelines {
			for i := range line.tracks {
				x.include(&line.tracks[i], line.times, rotations)
			}
		}
	}
	for _, all := range rotations {
		x.rotations = append(x.rotations, coneAround(all))
	}
	return x
}

func (x *poseRange) include(t *track, times []float32, rotations [][]mgl32.Quat) {
	var sign float32
	for value := range t.hull(times) {
		switch t.property {
		case model.Translation:
			x.translations[t.target] = x.translations[t.target].Extend(mgl32.Vec3(value))
		case model.Scale:
			x.scales[t.target] = x.scales[t.target].Extend(mgl32.Vec3(value))
		case model.Weights:
			for i, weight := range value {
				x.lowest[t.target+i], x.highest[t.target+i] = min(x.lowest[t.target+i], weight), max(x.highest[t.target+i], weight)
			}
		case model.Rotation:
			// Of q and -q, take the one nearer to rest. A spline does not go the short way, so its signs must stay as they are.
			q := rotationOf(mgl32.Vec4(value))
			if sign == 0 || t.interpolation != model.CubicSpline {
				sign = float32(math.Copysign(1, float64(q.Dot(rotations[t.target][0]))))
			}
			rotations[t.target] = append(rotations[t.target], q.Scale(sign))
		}
	}
}

// hull yields values that a track stays between: its keys, and for a spline its Bézier control points.
func (t *track) hull(times []float32) iter.Seq[[]float32] {
	if t.interpolation != model.CubicSpline {
		return slices.Chunk(t.values, t.width)
	}
	var points []float32
	for key := range times {
		before, after := times[max(key-1, 0)]-times[key], times[min(key+1, len(times)-1)]-times[key]
		for side, seconds := range [3]float32{before, 0, after} {
			for i, value := range t.value(3*key + 1) {
				points = append(points, value+t.value(3*key + side)[i]*seconds/3)
			}
		}
	}
	return slices.Chunk(points, t.width)
}

func coneAround(rotations []mgl32.Quat) cone {
	low := rotations[0].V.Vec4(rotations[0].W)
	high := low
	for _, q := range rotations {
		for i, value := range q.V.Vec4(q.W) {
			low[i], high[i] = min(low[i], value), max(high[i], value)
		}
	}
	middle := rotationOf(low.Add(high))
	var chord float64 // of the unit sphere; unlike a dot product, it keeps its digits for a small turn
	for _, q := range rotations {
		chord = max(chord, float64(q.Sub(middle).Len()))
	}
	sine, cosine := math.Sincos(min(4*math.Asin(min(chord/2, 1)), math.Pi/2)) // a quaternion holds half the angle
	return cone{middle, float32(cosine), float32(sine)}
}

// bounds returns a box around all that a part can become. A skinned vertex is a weighted mean
// of where its joints would take it, so a box that holds each of those holds the mean.
func (x *poseRange) bounds(p *Part, mesh *model.Mesh) geom.Box {
	if x.work += len(mesh.Vertices) * (1 + p.Targets); x.work > maxWork {
		return geom.EmptyBox()
	}
	whole, held := geom.EmptyBox(), slices.Repeat([]geom.Box{geom.EmptyBox()}, len(p.Joints))
	for i := range mesh.Vertices {
		box := x.morphed(p, mesh, i)
		whole = whole.Union(box)
		for k := 0; len(p.Joints) > 0 && k < len(mesh.Influences[i].Joints); k++ {
			if joint := mesh.Influences[i].Joints[k]; mesh.Influences[i].Weights[k] > 0 {
				held[joint] = held[joint].Union(box)
			}
		}
	}
	if len(p.Joints) == 0 {
		return whole
	}
	whole = geom.EmptyBox()
	for joint, box := range held {
		if box.Empty() || x.work > maxWork {
			continue
		}
		box = box.Transformed(p.InverseBind[joint].Mat4())
		center, radius := x.carry(box.Center(), box.Size().Len()/2, p.Joints[joint])
		corner := mgl32.Vec3{radius, radius, radius}
		whole = whole.Union(geom.Box{Min: center.Sub(corner), Max: center.Add(corner)})
	}
	if p.FromModel != nil {
		return whole.Transformed(p.FromModel.Mat4())
	}
	return whole
}

// morphed returns a box around where the morph targets can take a vertex.
func (x *poseRange) morphed(p *Part, mesh *model.Mesh, vertex int) geom.Box {
	box := geom.Box{Min: mesh.Vertices[vertex].Position, Max: mesh.Vertices[vertex].Position}
	for i, target := range mesh.Targets[:p.Targets] {
		if len(target.Positions) > 0 {
			offset := target.Positions[vertex]
			span := geom.EmptyBox().Extend(offset.Mul(x.lowest[p.firstWeight+i])).Extend(offset.Mul(x.highest[p.firstWeight+i]))
			box = geom.Box{Min: box.Min.Add(span.Min), Max: box.Max.Add(span.Max)}
		}
	}
	return box
}

// carry takes a sphere from a node's space up to the model's. At each level it grows by what that node can do to it.
func (x *poseRange) carry(center mgl32.Vec3, radius float32, node int) (mgl32.Vec3, float32) {
	for ; node != model.None; node = x.parents[node] {
		x.work++
		scale, turn, move := x.scales[node], x.rotations[node], x.translations[node]
		var largest float32
		var spread mgl32.Vec3
		for axis := range center {
			largest = max(largest, -scale.Min[axis], scale.Max[axis])
			spread[axis], center[axis] = center[axis]*scale.Size()[axis]/2, center[axis]*scale.Center()[axis]
		}
		// The centre can swing over a cap, and the smallest sphere around a cap is centred on its base.
		radius = radius*largest + spread.Len() + center.Len()*turn.sine + move.Size().Len()/2
		center = turn.middle.Rotate(center).Mul(turn.cosine).Add(move.Center())
	}
	return center, radius
}
