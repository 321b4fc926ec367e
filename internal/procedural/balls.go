package procedural

import (
	"fmt"
	"maps"
)

// ballMaterials returns the rows of balls.glb, from the bottom. The upper two go from smooth to rough.
func ballMaterials() [3][5]object {
	material := func(name string, color vec3, metal, roughness float64, extensions object) object {
		return object{"name": name, "extensions": extensions, "pbrMetallicRoughness": object{
			"baseColorFactor": color.Vec4(1), "metallicFactor": metal, "roughnessFactor": roughness,
		}}
	}
	const averageDepth = 4 * ballRadius / 3 // This is the mean length of the parallel lines through a ball.
	glass := func(name string, roughness float64, tint vec3) object {
		return material(name, vec3{1, 1, 1}, 0, roughness, object{
			"KHR_materials_transmission": object{"transmissionFactor": 1},
			"KHR_materials_volume":       object{"thicknessFactor": averageDepth, "attenuationColor": tint, "attenuationDistance": averageDepth},
		})
	}
	rows := [3][5]object{{
		glass("clear glass", 0, vec3{1, 1, 1}), glass("frosted glass", 0.25, vec3{1, 1, 1}), glass("green glass", 0, vec3{0.15, 0.7, 0.3}),
		material("car paint", vec3{0.03, 0.12, 0.6}, 1, 0.5, object{"KHR_materials_clearcoat": object{"clearcoatFactor": 1}}),
		material("velvet", vec3{0.12, 0.005, 0.04}, 0, 1, object{
			"KHR_materials_sheen": object{"sheenColorFactor": vec3{1, 0.4, 0.55}, "sheenRoughnessFactor": 0.35},
		}),
	}}
	for i := range rows[0] {
		roughness := float64(i) / 4
		rows[1][i] = material(fmt.Sprint("plastic ", roughness), vec3{0.7, 0.04, 0.03}, 0, roughness, object{})
		rows[2][i] = material(fmt.Sprint("gold ", roughness), vec3{1, 0.77, 0.34}, 1, roughness, object{})
	}
	return rows
}

const ballRadius, ballSpacing = 0.25, 0.6 // metres

// balls returns a glTF file of fifteen balls of different materials, in front of a chequered board that the glass can bend.
func balls() ([]byte, error) {
	s := &scene{}
	for i, m := range chequers() {
		shade := []float64{0.6, 0.08}[i]
		name := []string{"light squares", "dark squares"}[i]
		s.materials = append(s.materials, object{"name": name, "pbrMetallicRoughness": object{
			"baseColorFactor": vec3{shade, shade, shade}.Vec4(1), "metallicFactor": 0,
		}})
		s.nodes = append(s.nodes, object{"name": name, "mesh": s.addMesh("board", m, sceneMaterial{index: i}).index})
	}

	// All the balls share one set of accessors.
	s.addMesh("ball", sphere(48, 24).scale(ballRadius).smooth(rounded), sceneMaterial{})
	shape := s.meshes[2]["primitives"].([]object)[0]
	s.meshes = s.meshes[:2]
	for y, row := range ballMaterials() {
		for x, material := range row {
			primitive := maps.Clone(shape)
			primitive["material"] = len(s.materials)
			at := vec3{float64(x-2) * ballSpacing, (float64(y) + 0.5) * ballSpacing, 0}
			s.nodes = append(s.nodes, object{"name": material["name"], "mesh": len(s.meshes), "translation": narrow(at)})
			s.materials, s.meshes = append(s.materials, material), append(s.meshes, object{"name": "ball", "primitives": []object{primitive}})
		}
	}
	roots := make([]int, len(s.nodes))
	for i := range roots {
		roots[i] = i
	}
	return s.encode(object{
		"extensionsUsed": []string{"KHR_materials_clearcoat", "KHR_materials_sheen", "KHR_materials_transmission", "KHR_materials_volume"},
		"scenes":         []object{{"nodes": roots}}, "nodes": s.nodes, "meshes": s.meshes, "materials": s.materials,
	})
}

// chequers returns the light and the dark squares of the board, which can be seen from both sides.
func chequers() (squares [2]mesh) {
	const perBall = 4
	const side = ballSpacing / perBall
	for y := range 3 * perBall {
		for x := range 5 * perBall {
			square := grid(1, 1, func(i, j int) vec3 {
				return vec3{float64(x+i)*side - 2.5*ballSpacing, float64(y+j) * side, -ballSpacing}
			})
			squares[(x+y)%2] = append(squares[(x+y)%2], square.smooth(flat).twoSided()...)
		}
	}
	return squares
}
