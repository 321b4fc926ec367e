package procedural

import (
	"os"
	"path/filepath"

	"github.com/cairn/cairn/internal/base/disk"
)

// WriteStock writes those of the courtyard's files that every engine has.
func WriteStock(folder string) error {
	all, err := os.MkdirTemp("", "assetgen")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(all) }()
	if err := WriteCourtyard(all); err != nil {
		return err
	}
	for _, name := range []string{"cube.obj", "cube.mtl", "cylinder.obj", "cylinder.mtl", "orb.obj", "orb.mtl", "square.png", "smoke.effect", "puff.png", "chime.wav"} {
		data, err := os.ReadFile(filepath.Join(all, name))
		if err != nil {
			return err
		}
		if err := disk.Write(filepath.Join(folder, name), data); err != nil {
			return err
		}
	}
	return nil
}
