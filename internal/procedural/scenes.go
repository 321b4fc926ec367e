package procedural

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"image/png"

	"github.com/go-gl/mathgl/mgl32"
)

// SceneNames returns the names of the benchmark's scenes.
func SceneNames() []string { return []string{"variety", "variety400", "dense", "indoor"} }

// WriteScene writes one of the benchmark's scenes into a folder. NAME.glb has each mesh once, and NAME.json places them as entities,
// with a sun and a camera. NAME-placed.glb is the whole scene as one model, for other renderers. Counts of boulders are divided by scale.
func WriteScene(folder, name string, scale int) error {
	s := &scene{file: name + ".glb", textureOf: map[image.Image]int{}}
	less := func(count int) int { return max(count/scale, 1) }
	switch name {
	case "variety":
		boulderField{meshes: less(4000), materials: less(400), objects: less(20_000), level: 2, spacing: 3}.build(s)
	case "variety400":
		boulderField{meshes: less(400), materials: less(400), objects: less(20_000), level: 2, spacing: 3}.build(s)
	case "dense":
		boulderField{meshes: less(4), materials: less(4), objects: less(4096), level: 6, spacing: 5}.build(s)
	case "indoor":
		buildAtrium(s)
	default:
		return fmt.Errorf("there is no scene %q", name)
	}

	eachOnce := make([]object, len(s.meshes))
	for i := range eachOnce {
		eachOnce[i] = object{"mesh": i}
	}
	parts, placed := s.model(eachOnce), s.model(s.nodes)
	// Version 1 is enough, and the last release opens it too.
	text, textErr := json.Marshal(object{"format": "cairn-scene", "version": 1, "settings": object{"view": s.camera}, "entities": s.entities})
	if err := cmp.Or(s.err, textErr); err != nil {
		return fmt.Errorf("cannot encode the scene %s: %w", name, err)
	}
	return save(folder, map[string][]byte{s.file: parts, name + "-placed.glb": placed, name + ".json": text})
}

// model returns a glTF file of the scene's meshes, at some nodes.
func (s *scene) model(nodes []object) []byte {
	roots := make([]int, len(nodes))
	for i := range roots {
		roots[i] = i
	}
	file, err := s.encode(object{
		"scenes": []object{{"nodes": roots}}, "nodes": nodes, "meshes": s.meshes, "materials": s.materials, "textures": s.textures, "images": s.images,
	})
	s.err = cmp.Or(s.err, err)
	return file
}

// scene collects a glTF file, and the entities of a scene file that shows the same.
type scene struct {
	glb
	file                                       string
	nodes, meshes, materials, textures, images []object
	textureOf                                  map[image.Image]int
	entities                                   []object
	camera                                     object
	err                                        error
}

// surface is a glTF material.
type surface struct {
	name                  string
	color, normals        image.Image // The normal map may be nil.
	roughness, metal      float64
	cutOut, isDoubleSided bool
}

// sceneMaterial and sceneMesh are the indices by which glTF refers to things, and the keys by which a scene file does.
type (
	sceneMaterial struct {
		index int
		key   string
	}
	sceneMesh struct {
		index    int
		key      string
		material sceneMaterial
	}
)

func (s *scene) texture(picture image.Image) object {
	if _, known := s.textureOf[picture]; !known {
		var data bytes.Buffer
		s.err = cmp.Or(s.err, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&data, picture))
		s.textureOf[picture] = len(s.textures)
		s.textures = append(s.textures, object{"source": len(s.images)})
		s.images = append(s.images, object{"bufferView": s.view(data.Bytes()), "mimeType": "image/png"})
	}
	return object{"index": s.textureOf[picture]}
}

func (s *scene) addMaterial(from surface) sceneMaterial {
	m := object{"name": from.name, "doubleSided": from.isDoubleSided, "pbrMetallicRoughness": object{
		"baseColorTexture": s.texture(from.color), "metallicFactor": from.metal, "roughnessFactor": from.roughness,
	}}
	if from.normals != nil {
		m["normalTexture"] = s.texture(from.normals)
	}
	if from.cutOut {
		m["alphaMode"] = "MASK"
	}
	s.materials = append(s.materials, m)
	return sceneMaterial{len(s.materials) - 1, from.name}
}

// addMesh keeps the positions, normals and UVs of a mesh, and merges the corners that agree in all three.
func (s *scene) addMesh(name string, m mesh, material sceneMaterial) sceneMesh {
	var positions, normals []mgl32.Vec3
	var uvs []mgl32.Vec2
	var indices []uint32
	known := map[[3]mgl32.Vec3]uint32{}
	index := func(c corner) uint32 {
		vertex := [3]mgl32.Vec3{narrow(c.position), narrow(c.normal), narrow(vec3{c.uv[0], 1 - c.uv[1]})} // In glTF, v runs downwards.
		i, ok := known[vertex]
		if !ok {
			i = uint32(len(positions))
			known[vertex], positions, normals, uvs = i, append(positions, vertex[0]), append(normals, vertex[1]), append(uvs, vertex[2].Vec2())
		}
		return i
	}
	m.eachTriangle(func(a, b, c corner) { indices = append(indices, index(a), index(b), index(c)) })
	s.meshes = append(s.meshes, object{"name": name, "primitives": []object{{
		"material": material.index, "indices": add(&s.glb, "SCALAR", unsignedInt, indices), "attributes": object{
			"POSITION": s.positions(positions), "NORMAL": add(&s.glb, "VEC3", float, normals), "TEXCOORD_0": add(&s.glb, "VEC2", float, uvs),
		},
	}}})
	return sceneMesh{len(s.meshes) - 1, name + "/" + material.key, material}
}

// place adds an object that is turned about Y by some radians.
func (s *scene) place(m sceneMesh, at vec3, radians float64) {
	position, rotation := narrow(at), quaternion(mgl32.QuatRotate(float32(radians), mgl32.Vec3{0, 1, 0}))
	ref := func(key string) object { return object{"path": s.file, "key": key} }
	s.nodes = append(s.nodes, object{"mesh": m.index, "translation": position, "rotation": rotation})
	s.entities = append(s.entities, object{"position": position, "rotation": rotation, "components": object{
		"look": object{"mesh": ref(m.key), "material": object{"base": ref(m.material.key)}, "casts_shadow": true},
	}})
}

// addSun adds a light that is so many degrees above the horizon. Its azimuth goes from +Z towards +X.
func (s *scene) addSun(azimuth, elevation, intensity, ambient float32) {
	rotation := mgl32.AnglesToQuat(mgl32.DegToRad(azimuth), mgl32.DegToRad(-elevation), 0, mgl32.YXZ)
	s.entities = append(s.entities, object{"name": "Sun", "rotation": quaternion(rotation), "components": object{
		"directional_light": object{"intensity": intensity, "ambient": ambient},
	}})
}

// setCamera makes the camera look along -Z, and up by some degrees.
func (s *scene) setCamera(at vec3, pitch float64) {
	s.camera = object{"position": at, "yaw": 0, "pitch": pitch, "field_of_view": 55, "near": 0.1, "far": 1000}
}

func quaternion(q mgl32.Quat) mgl32.Vec4 { return q.V.Vec4(q.W) }
