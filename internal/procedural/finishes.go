package procedural

// finishes is a row of cubes, one for each plain material of package stress: a
// file keeps only the materials that it uses.
func finishes() mesh {
	const spacing = 1.25 // metres
	all := []*material{
		{name: "cobalt", diffuse: rgb{0.03, 0.14, 0.62}, specular: gray(0.7), shininess: 96},
		{name: "jade", diffuse: rgb{0.04, 0.46, 0.56}, specular: gray(0.4), shininess: 48},
		{name: "ivory", diffuse: rgb{0.72, 0.78, 0.85}, specular: gray(0.15), shininess: 20},
		{name: "terracotta", diffuse: rgb{0.72, 0.17, 0.1}, specular: gray(0.02), shininess: 6},
		{name: "asphalt", diffuse: rgb{0.085, 0.09, 0.11}, specular: gray(0.02), shininess: 8},
	}
	var m mesh
	for i, finish := range all {
		m = join(m, cube().dress(finish, white).move(spacing*(float64(i)-float64(len(all)-1)/2), 0, 0))
	}
	return m
}
