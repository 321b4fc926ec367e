package asset

import "github.com/cairn/cairn/common/model"

// Simplifier makes the coarser levels of detail of each mesh that a library imports.
type Simplifier struct {
	// Name is part of the key under which levels are cached. Give it a version, and raise that when the result changes.
	Name string
	// Levels returns the levels after the full mesh, from fine to coarse. It must not change
	// the mesh, and runs on several goroutines at once.
	Levels func(*model.Mesh) []model.Level
}

// addLevels gives each mesh of a model its levels of detail.
func (a *attempt) addLevels(m *model.Model) {
	for i := range m.Meshes {
		mesh := &m.Meshes[i]
		levels := []model.Level{{Indices: mesh.Indices}}
		if simplify := a.library.simplifier.Levels; simplify != nil {
			levels = append(levels, simplify(mesh)...)
		}
		mesh.Levels = levels
	}
}
