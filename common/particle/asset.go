package particle

import (
	"path/filepath"
	"strings"

	"github.com/cairn/cairn/common/asset"
)

// Kind is that of effect files.
const Kind asset.Kind = "effect"

// Decoder has an asset library import effect files, each as an *[Effect].
func Decoder() asset.Decoder {
	return asset.NewDecoder(Kind, func(name string) bool { return strings.EqualFold(filepath.Ext(name), Extension) }, Decode)
}
