package asset

import "slices"

// String returns the kind as a noun, such as "model".
func (k Kind) String() string {
	return map[Kind]string{
		Unknown: "file of unknown kind", ModelFile: "model", PictureFile: "picture", ShaderFile: "shader", SoundFile: "sound", EffectFile: "particle effect",
	}[k]
}

// WithoutSideFiles returns the models among files that the user brought together,
// since the rest are their materials and textures. With no model it returns them all.
func WithoutSideFiles(paths []string) []string {
	models := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return kindOf(path) != ModelFile })
	if len(models) == 0 {
		return paths
	}
	return models
}
