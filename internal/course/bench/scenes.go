package bench

import (
	"fmt"
	"io"
	"path/filepath"

	"github.com/cairn/cairn/common/importer"
	"github.com/cairn/cairn/internal/procedural"
)

// writeScenes writes the scenes that the plan opens into a folder, and returns the bytes of each one's geometry in step 08's layout.
func (p Plan) writeScenes(folder string, scale int, progress io.Writer) (map[string]uint64, error) {
	const vertexBytes, indexBytes = 64, 4
	plainBytes := map[string]uint64{}
	for _, r := range p.runs() {
		if r.scene == "" || plainBytes[r.scene] > 0 {
			continue
		}
		fmt.Fprintln(progress, "writing the scene", r.scene)
		if err := procedural.WriteScene(folder, r.scene, scale); err != nil {
			return nil, err
		}
		// Only an import tells the number of vertices, because making tangents splits some of them.
		imported, err := importer.Open(filepath.Join(folder, r.scene+".glb"))
		if err != nil {
			return nil, err
		}
		for _, mesh := range imported.Meshes {
			plainBytes[r.scene] += uint64(vertexBytes*len(mesh.Vertices) + indexBytes*len(mesh.Indices))
		}
	}
	return plainBytes, nil
}
