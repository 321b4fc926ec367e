package text

import (
	"fmt"
	"os"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/font"

	"github.com/cairn/cairn/common/internal/sysfont"
	"github.com/cairn/cairn/common/notice"
)

// maxSystemFonts bounds the memory that a text in every script can take.
const maxSystemFonts = 32

// fallback chooses a font for each character, and looks among the system's for those that no font has yet.
type fallback struct {
	preferred []*Font // These are the fonts of the text that is being shaped.
	system    []*Font
	sought    map[rune]bool
	missing   []rune       // The next search will look for these.
	search    chan []*Font // It is nil unless a search is under way.
}

// ResolveFace returns the first font that has a character, or else the first of all.
func (f *fallback) ResolveFace(char rune) *font.Face {
	for _, fonts := range [][]*Font{f.preferred, f.system} {
		for _, candidate := range fonts {
			if candidate.has(char) {
				return candidate.face
			}
		}
	}
	if unicode.IsGraphic(char) && !unicode.IsSpace(char) && !f.sought[char] {
		f.sought[char], f.missing = true, append(f.missing, char)
	}
	return f.preferred[0].face
}

func (f *fallback) fontOf(face *font.Face) *Font {
	all := slices.Concat(f.preferred, f.system)
	return all[slices.IndexFunc(all, func(candidate *Font) bool { return candidate.face == face })]
}

func (f *fallback) searching() bool { return f.search != nil || len(f.missing) > 0 }

// update starts a search if one is needed, and reports whether one has ended.
func (f *fallback) update(wait bool) bool {
	if f.search == nil && len(f.missing) > 0 {
		search, missing, known := make(chan []*Font, 1), f.unknown(), len(f.system)
		f.search, f.missing = search, nil
		go func() { search <- findFonts(missing, maxSystemFonts-known) }()
	}
	if f.search == nil || len(f.search) == 0 && !wait {
		return false
	}
	f.system, f.search = append(f.system, <-f.search...), nil
	return true
}

// unknown returns the missing characters, less those that the latest search happened to find.
func (f *fallback) unknown() []rune {
	for _, found := range f.system {
		f.missing = slices.DeleteFunc(f.missing, found.has)
	}
	return f.missing
}

// findFonts loads up to some number of fonts that can draw some characters. It runs on a worker.
func findFonts(missing []rune, most int) (found []*Font) {
	installed, err := sysfont.Installed()
	for _, candidate := range installed {
		first := slices.IndexFunc(missing, candidate.Runes.Contains)
		if first < 0 || len(found) >= most {
			continue
		}
		data, err := os.ReadFile(candidate.Location.File)
		if err != nil {
			continue
		}
		loaded, err := Parse(data, int(candidate.Location.Index))
		if err != nil {
			continue
		}
		// A font of colour emoji has no outlines.
		if id, _ := loaded.face.NominalGlyph(missing[first]); len(loaded.outline(id).segments) > 0 {
			found, missing = append(found, loaded), slices.DeleteFunc(missing, loaded.has)
		}
	}
	if err != nil {
		notice.Warn(fmt.Sprintf("the system's fonts cannot be listed: %v", err))
	} else if len(missing) > 0 {
		notice.Info(fmt.Sprintf("no installed font can draw %U", missing[0]))
	}
	return found
}
