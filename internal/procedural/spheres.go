package procedural

import (
	"fmt"
	"image"
	"maps"
)

// spheres returns a chart of glTF materials on balls of radius 1, which are 2.5 apart in the plane z = 0.
// Roughness rises from 0 on the left to 1 on the right, and each row is one substance.
func spheres() ([]byte, error) {
	const columns, spacing = 5, 2.5
	rows := []struct {
		name  string
		color [4]float64 // linear
		metal float64
	}{
		{"silver", [4]float64{0.97, 0.96, 0.91, 1}, 1},
		{"gold", [4]float64{1, 0.77, 0.34, 1}, 1},
		{"plastic", [4]float64{0.6, 0.05, 0.04, 1}, 0},
	}
	s := &scene{textureOf: map[image.Image]int{}}
	s.addMesh("ball", sphere(48, 24).eachCorner(func(c *corner) { c.normal = c.position }), sceneMaterial{})
	ball := s.meshes[0]["primitives"].([]object)[0]
	s.meshes = nil
	for y, row := range rows {
		for x := range columns {
			name, roughness := fmt.Sprint(row.name, x), float64(x)/(columns-1)
			primitive := maps.Clone(ball)
			primitive["material"] = len(s.materials)
			at := vec3{float64(x - columns/2), float64(len(rows)/2 - y), 0}.Mul(spacing)
			s.nodes = append(s.nodes, object{"name": name, "mesh": len(s.meshes), "translation": at})
			s.meshes = append(s.meshes, object{"name": "ball", "primitives": []object{primitive}})
			s.materials = append(s.materials, object{"name": name, "pbrMetallicRoughness": object{
				"baseColorFactor": row.color, "metallicFactor": row.metal, "roughnessFactor": roughness,
			}})
		}
	}
	roots := make([]int, len(s.nodes))
	for i := range roots {
		roots[i] = i
	}
	return s.encode(object{"scenes": []object{{"nodes": roots}}, "nodes": s.nodes, "meshes": s.meshes, "materials": s.materials})
}
