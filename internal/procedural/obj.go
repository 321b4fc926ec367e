package procedural

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

const header = "# Written by internal/cmd/assetgen. Do not edit.\n"

// numbers formats values with no more than the given decimals, as briefly as it can.
func numbers(decimals int, values ...float64) string {
	scale := math.Pow10(decimals)
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = strconv.FormatFloat(math.Round(value*scale)/scale+0, 'f', -1, 64) // adding 0 turns -0 into 0
	}
	return strings.Join(words, " ")
}

// table holds the distinct lines of one kind, such as "vn".
type table struct {
	keyword string
	text    bytes.Buffer
	indices map[string]int
}

// index returns the number of a line, counting from 1, and adds it if it is new.
func (t *table) index(line string) int {
	if t.indices == nil {
		t.indices = map[string]int{}
	}
	if t.indices[line] == 0 {
		t.indices[line] = len(t.indices) + 1
		fmt.Fprintln(&t.text, t.keyword, line)
	}
	return t.indices[line]
}

// materials lists the mesh's materials in order of first use.
func (m mesh) materials() []*material {
	var used []*material
	for _, f := range m {
		if !slices.Contains(used, f.material) {
			used = append(used, f.material)
		}
	}
	return used
}

// encodeOBJ groups faces by material, so that each material is one draw call.
func encodeOBJ(name string, m mesh) []byte {
	positions, uvs, normals := table{keyword: "v"}, table{keyword: "vt"}, table{keyword: "vn"}
	var faces bytes.Buffer
	for _, used := range m.materials() {
		fmt.Fprintln(&faces, "usemtl", used.name)
		for _, f := range m {
			if f.material != used {
				continue
			}
			faces.WriteString("f")
			for _, c := range f.corners {
				color := numbers(2, saturate(c.color[0]), saturate(c.color[1]), saturate(c.color[2]))
				fmt.Fprintf(&faces, " %d/%d/%d",
					positions.index(numbers(3, c.position[:]...)+" "+color),
					uvs.index(numbers(3, c.uv[:]...)),
					normals.index(numbers(2, c.normal[:]...)))
			}
			faces.WriteString("\n")
		}
	}
	start := fmt.Appendf(nil, "%smtllib %s.mtl\no %s\n", header, name, name)
	return slices.Concat(start, positions.text.Bytes(), uvs.text.Bytes(), normals.text.Bytes(), faces.Bytes())
}

func encodeMTL(m mesh) []byte {
	text := []byte(header)
	for _, used := range m.materials() {
		diffuse := cmp.Or(used.diffuse, white)
		text = fmt.Appendf(text, "\nnewmtl %s\nKd %s\nKs %s\nKe %s\nNs %g\n",
			used.name, numbers(3, diffuse[:]...), numbers(3, used.specular[:]...), numbers(3, used.emission[:]...), used.shininess)
		for _, entry := range [][2]string{{"map_Kd", used.diffuseMap}, {"map_Ks", used.specularMap}, {"map_Ke", used.emissionMap}} {
			if entry[1] != "" {
				text = fmt.Appendln(text, entry[0], entry[1])
			}
		}
	}
	return text
}
