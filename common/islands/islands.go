// Package islands is a kit for building ruins in the sky: the models, effects, sounds and music that lesson 19's game adds to the courtyard's.
package islands

import (
	"embed"
	"io/fs"
)

//go:generate go run ../../internal/cmd/assetgen -islands files

//go:embed files
var embedded embed.FS

// Files returns a flat folder. Its models and effects use the courtyard's textures, so join it to that package's files with engine.JoinFiles.
// Whatever can be stood on has its top at y = 0.
func Files() fs.FS {
	files, _ := fs.Sub(embedded, "files") // This fails only for a malformed name.
	return files
}
