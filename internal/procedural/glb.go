package procedural

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/cairn/cairn/common/picture"
)

// figure is a skinned mesh with one material, its skeleton and its clips.
type figure struct {
	name   string
	body   mesh
	joints []joint // the first is the root
	clips  []clip
}

type joint struct {
	name   string
	parent int
	at     vec3 // in the model. At rest no joint is turned
}

const noJoint = -1

// hold is the two joints that move a corner.
type hold struct {
	first, second int
	share         float64 // the second's
}

// clip is a loop, with keys at even times.
type clip struct {
	name    string
	seconds float64
	keys    int
	at      func(phase float64) posture // from 0 to 1
	once    bool                        // The clip does not end as it began.
}

// object is any part of a glTF document.
type object = map[string]any

// glb collects the arrays of a binary glTF file.
type glb struct {
	buffer           []byte
	views, accessors []object
}

// The types of an accessor's numbers.
const unsignedByte, unsignedShort, unsignedInt, float = 5121, 5123, 5125, 5126

// add returns the index of a new accessor for rows of numbers, such as [][3]float32.
func add[T any](g *glb, kind string, numbers int, rows []T) int {
	data, _ := binary.Append(nil, binary.LittleEndian, rows) // it fails only for a type that has no fixed size
	g.accessors = append(g.accessors, object{"bufferView": g.view(data), "type": kind, "componentType": numbers, "count": len(rows)})
	return len(g.accessors) - 1
}

// view returns the index of a new buffer view that holds some bytes.
func (g *glb) view(data []byte) int {
	g.views = append(g.views, object{"buffer": 0, "byteOffset": len(g.buffer), "byteLength": len(data)})
	g.buffer = padded(append(g.buffer, data...), 0)
	return len(g.views) - 1
}

// positions returns the index of a new accessor for positions, with the bounds that glTF demands.
func (g *glb) positions(rows []mgl32.Vec3) int {
	low, high := rows[0], rows[0]
	for _, p := range rows {
		for i := range p {
			low[i], high[i] = min(low[i], p[i]), max(high[i], p[i])
		}
	}
	accessor := add(g, "VEC3", float, rows)
	g.accessors[accessor]["min"], g.accessors[accessor]["max"] = low, high
	return accessor
}

func padded(data []byte, with byte) []byte {
	return append(data, slices.Repeat([]byte{with}, -len(data)&3)...)
}

// narrow also rounds, so that corners which differ only by rounding become one vertex.
func narrow(v vec3) (out mgl32.Vec3) {
	for i := range out {
		out[i] = float32(math.Round(v[i]*1e5)/1e5 + 0)
	}
	return out
}

func encodeGLB(f figure) ([]byte, error) {
	var g glb
	nodes, inverseBind, order := make([]object, len(f.joints)), make([]mgl32.Mat4, len(f.joints)), make([]int, len(f.joints))
	for i, j := range f.joints {
		nodes[i], inverseBind[i], order[i] = object{"name": j.name, "translation": narrow(j.at)}, mgl32.Translate3D(narrow(j.at.Mul(-1)).Elem()), i
		if j.parent != noJoint {
			children, _ := nodes[j.parent]["children"].([]int)
			nodes[j.parent]["children"], nodes[i]["translation"] = append(children, i), narrow(j.at.Sub(f.joints[j.parent].at))
		}
	}
	var animations []object
	for _, c := range f.clips {
		animations = append(animations, g.animation(c, f.joints[0].at))
	}
	return g.encode(object{
		"scenes":     []object{{"nodes": []int{0, len(nodes)}}},
		"nodes":      append(nodes, object{"name": "body", "mesh": 0, "skin": 0}),
		"skins":      []object{{"joints": order, "inverseBindMatrices": add(&g, "MAT4", float, inverseBind)}},
		"meshes":     []object{{"name": f.name, "primitives": []object{g.primitive(f.body)}}},
		"materials":  []object{{"name": f.body[0].material.name, "pbrMetallicRoughness": object{"metallicFactor": 0, "roughnessFactor": 0.9}}},
		"animations": animations,
	})
}

// encode completes a document with the arrays, and returns the bytes of the file.
func (g *glb) encode(document object) ([]byte, error) {
	document["asset"] = object{"version": "2.0", "generator": "internal/cmd/assetgen"}
	document["bufferViews"], document["accessors"], document["buffers"] = g.views, g.accessors, []object{{"byteLength": len(g.buffer)}}
	text, err := json.Marshal(document)
	text = padded(text, ' ')
	number := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	chunks := slices.Concat(number(len(text)), []byte("JSON"), text, number(len(g.buffer)), []byte("BIN\x00"), g.buffer)
	const version, headerBytes = 2, 12
	return slices.Concat([]byte("glTF"), number(version), number(headerBytes+len(chunks)), chunks), err
}

func (g *glb) primitive(m mesh) object {
	type vertex struct {
		position, normal, color mgl32.Vec3
		hold                    hold
	}
	var positions, normals, colors []mgl32.Vec3
	var joints [][4]uint8
	var weights []mgl32.Vec4
	var indices []uint16
	known := map[vertex]uint16{}
	index := func(c corner) uint16 {
		v := vertex{narrow(c.position), narrow(c.normal), narrow(vec3(c.color)), c.hold}
		if _, ok := known[v]; !ok {
			known[v] = uint16(len(positions))
			for i := range v.color {
				v.color[i] = picture.ToLinear(v.color[i])
			}
			positions, normals, colors = append(positions, v.position), append(normals, v.normal), append(colors, v.color)
			joints = append(joints, [4]uint8{uint8(v.hold.first), uint8(v.hold.second)})
			weights = append(weights, mgl32.Vec4{1 - float32(v.hold.share), float32(v.hold.share)})
			return uint16(len(positions) - 1)
		}
		return known[v]
	}
	m.eachTriangle(func(a, b, c corner) { indices = append(indices, index(a), index(b), index(c)) })
	position := g.positions(positions)
	return object{"material": 0, "indices": add(g, "SCALAR", unsignedShort, indices), "attributes": object{
		"POSITION": position, "NORMAL": add(g, "VEC3", float, normals), "COLOR_0": add(g, "VEC3", float, colors),
		"JOINTS_0": add(g, "VEC4", unsignedByte, joints), "WEIGHTS_0": add(g, "VEC4", float, weights),
	}}
}

// animation has a channel for the root's position, and one for each joint's rotation.
func (g *glb) animation(c clip, root vec3) object {
	var times []float32
	var shifts []mgl32.Vec3
	var rotations [jointCount][]mgl32.Vec4
	for key := range c.keys + 1 {
		phase := float64(key%c.keys) / float64(c.keys) // A loop's last key is exactly its first.
		if c.once {
			phase = float64(key) / float64(c.keys)
		}
		p := c.at(phase)
		times, shifts = append(times, float32(c.seconds*float64(key)/float64(c.keys))), append(shifts, narrow(root.Add(p.shift)))
		for i, degrees := range p.angles {
			radians := degrees.Mul(math.Pi / 180)
			q := mgl64.AnglesToQuat(radians[1], radians[0], radians[2], mgl64.YXZ)
			rotations[i] = append(rotations[i], narrow(q.V).Vec4(float32(q.W)))
		}
	}
	input := add(g, "SCALAR", float, times)
	g.accessors[input]["min"], g.accessors[input]["max"] = times[:1], times[c.keys:]
	var samplers, channels []object
	channel := func(node int, path string, output int) {
		channels = append(channels, object{"sampler": len(samplers), "target": object{"node": node, "path": path}})
		samplers = append(samplers, object{"input": input, "output": output})
	}
	channel(0, "translation", add(g, "VEC3", float, shifts))
	for i := range rotations {
		channel(i, "rotation", add(g, "VEC4", float, rotations[i]))
	}
	return object{"name": c.name, "samplers": samplers, "channels": channels}
}
