package ui

import (
	"slices"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-text/typesetting/fontscan"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/internal/sysfont"
)

func TestCharactersThatTheGoFontLacksAreDrawn(t *testing.T) {
	const name = "门の문"
	t.Setenv("CAIRN_CACHE", t.TempDir())
	installed, _ := sysfont.Installed()
	for _, char := range name {
		if !slices.ContainsFunc(installed, func(f fontscan.Footprint) bool { return f.Runes.Contains(char) }) {
			t.Skipf("no installed font has %c", char)
		}
	}
	r := newRig(t, 64, 64)
	text, widths := "Door", map[rune]float32{}
	r.AttachOverlay(func() {
		imgui.ForegroundDrawListViewportPtr().AddTextVec2(xy(2, 30), 0xFFFFFFFF, text)
		for _, char := range text {
			widths[char] = imgui.CalcTextSize(string(char)).X
		}
	})
	r.step(3)
	assert.Empty(t, r.fonts.sought, "Latin text needs no search.")

	text = name
	before := r.draw()
	r.step(1)
	require.NotNil(t, r.fonts.search)
	r.fonts.search <- <-r.fonts.search // This waits for the worker.
	assert.NotEqual(t, before.Pix, r.draw().Pix)
	for _, char := range name {
		assert.InDelta(t, emPoints, widths[char], 1.5, "%c is about one em wide.", char)
	}
}
