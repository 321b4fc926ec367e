package ui

// #include <stdlib.h>
import "C"

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"slices"
	"unicode"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"

	"github.com/cairn/cairn/common/internal/sysfont"
	"github.com/cairn/cairn/common/notice"
)

const (
	// glyphNotFound is ImGui's mark, in a font's index, for a character that it was asked to draw and could not.
	glyphNotFound = 0xFFFE
	// emPoints is the Go font's em at a line height of fontPoints. Other fonts are given the same em, so that their letters match.
	emPoints = fontPoints / 1.156
)

// fallbackFonts adds the system's fonts to ImGui's, as characters turn up that the Go font lacks.
type fallbackFonts struct {
	sought map[rune]bool
	search chan []systemFont // It is nil unless a search is under way.
}

// systemFont is a font file that is ready for ImGui.
type systemFont struct {
	data   unsafe.Pointer // This is C memory, which ImGui can take over without a copy.
	size   int
	index  uint16  // A collection holds several fonts.
	points float32 // At this line height, its em is emPoints.
}

// update comes before an ImGui frame. It waits for a search only in a headless run, whose pictures must not depend on timing.
func (f *fallbackFonts) update(on display) {
	if f.search == nil {
		missing := f.newlyMissing()
		if len(missing) == 0 {
			return
		}
		search := make(chan []systemFont, 1)
		f.search = search
		go func() { search <- findFonts(missing) }()
	}
	host, ok := on.(interface{ Headless() bool })
	if waits := ok && host.Headless(); len(f.search) == 0 && !waits {
		return
	}
	for _, found := range <-f.search {
		found.merge()
	}
	f.search = nil
}

// newlyMissing returns the characters that ImGui has failed to draw, and that no search has looked for.
func (f *fallbackFonts) newlyMissing() (missing []rune) {
	current := imgui.CurrentFont()
	if current.CData == nil || current.LastBaked().CData == nil {
		return nil
	}
	for i, glyph := range current.LastBaked().IndexLookup().Slice() {
		if char := rune(i); glyph == glyphNotFound && !f.sought[char] && unicode.IsGraphic(char) {
			if f.sought == nil {
				f.sought = map[rune]bool{}
			}
			f.sought[char], missing = true, append(missing, char)
		}
	}
	return missing
}

// close frees what a search that is under way will find.
func (f *fallbackFonts) close() {
	if search := f.search; search != nil {
		go func() {
			for _, found := range <-search {
				C.free(found.data)
			}
		}()
	}
}

func (s systemFont) merge() {
	atlas, config := imgui.CurrentIO().Fonts(), imgui.NewFontConfig()
	defer config.Destroy()
	config.SetMergeMode(true)
	config.SetFontNo(uint32(s.index))
	if merged := atlas.AddFontFromMemoryTTFV(uintptr(s.data), int32(s.size), s.points, config, nil); merged.CData != nil {
		imgui.InternalImFontAtlasFontDiscardBakes(atlas, merged, 0) // ImGui would otherwise remember the characters as missing.
	}
}

// findFonts loads fonts that have some characters, and prefers plain ones. It runs on a worker.
func findFonts(missing []rune) (found []systemFont) {
	installed, err := sysfont.Installed()
	for _, candidate := range installed {
		if !slices.ContainsFunc(missing, candidate.Runes.Contains) {
			continue
		}
		if loaded, ok := loadFont(candidate.Location); ok {
			found, missing = append(found, loaded), slices.DeleteFunc(missing, candidate.Runes.Contains)
		}
	}
	if err != nil {
		notice.Warn(fmt.Sprintf("the system's fonts cannot be listed, so %U is not drawn: %v", missing[0], err))
	} else if len(missing) > 0 {
		notice.Info(fmt.Sprintf("no installed font can draw %U", missing[0]))
	}
	return found
}

// loadFont reads a font, unless ImGui cannot draw it: it needs TrueType or CFF outlines, which a font of colour emoji lacks.
func loadFont(at fontscan.Location) (systemFont, bool) {
	data, err := os.ReadFile(at.File)
	if err != nil {
		return systemFont{}, false
	}
	loaders, err := opentype.NewLoaders(bytes.NewReader(data))
	if err != nil || int(at.Index) >= len(loaders) || bytes.HasPrefix(data, []byte("wOF")) {
		return systemFont{}, false
	}
	tables := loaders[at.Index]
	head, _ := tables.RawTable(opentype.MustNewTag("head"))
	hhea, _ := tables.RawTable(opentype.MustNewTag("hhea"))
	if len(head) < 20 || len(hhea) < 8 || !tables.HasTable(opentype.MustNewTag("glyf")) && !tables.HasTable(opentype.MustNewTag("CFF ")) {
		return systemFont{}, false
	}
	number := func(table []byte, offset int) float32 { return float32(int16(binary.BigEndian.Uint16(table[offset:]))) }
	em, ascent, descent := number(head, 18), number(hhea, 4), number(hhea, 6)
	if em <= 0 || ascent <= descent {
		return systemFont{}, false
	}
	return systemFont{C.CBytes(data), len(data), at.Index, emPoints * (ascent - descent) / em}, true
}
