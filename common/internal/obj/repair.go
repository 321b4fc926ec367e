package obj

import (
	"fmt"
	"slices"
)

// repair drops the faces that cannot be drawn, and the indices that lead to no UV or normal.
// It must wait for the end of the file, as a face may come before its vertices.
func (p *parser) repair() error {
	for _, part := range p.parts {
		faces, kept := part.faces[:0], part.corners[:0]
		for f, corners := range part.eachFace() {
			drawable, err := p.repairFace(p.placeOf(f), corners)
			if err != nil {
				return err
			}
			if drawable {
				faces, kept = append(faces, f), append(kept, corners...)
			}
		}
		part.faces, part.corners = faces, kept
	}
	if p.parts = slices.DeleteFunc(p.parts, func(part *part) bool { return len(part.faces) == 0 }); len(p.parts) == 0 {
		return fmt.Errorf("%s: every face has a vertex that is not a finite number", p.name)
	}
	return nil
}

func (p *parser) repairFace(at place, corners []corner) (drawable bool, err error) {
	drawable = true
	for i := range corners {
		c := &corners[i]
		// A wrong vertex index is a sign that all are shifted, or that the file is damaged.
		if int(c.position) >= len(p.precise) {
			return false, fmt.Errorf("%s: vertex index %d is out of range: the file has %d", at, c.position+1, len(p.precise))
		}
		if p.notFinite[c.position] {
			drawable = false
		}
		if int(c.uv) >= len(p.uvs) {
			c.uv = absent
			p.warnings.once(at, "texture coordinate indices that are 0 or out of range are ignored")
		}
		if int(c.normal) >= len(p.normals) {
			c.normal = absent
			p.warnings.once(at, "normal indices that are 0 or out of range are ignored")
		}
	}
	return drawable, nil
}
