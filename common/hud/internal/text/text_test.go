package text

import (
	"image"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/cairn/cairn/common/internal/sysfont"
)

const wide = 1e6 // ems

func installed(t *testing.T, wanted func(fontscan.Footprint) bool) fontscan.Location {
	t.Setenv("CAIRN_CACHE", t.TempDir())
	fonts, _ := sysfont.Installed()
	i := slices.IndexFunc(fonts, wanted)
	if i < 0 {
		t.Skip("the font that this test needs is not installed")
	}
	return fonts[i].Location
}

func dejaVu(t *testing.T) *Font {
	data, err := os.ReadFile(installed(t, func(f fontscan.Footprint) bool { return strings.HasSuffix(f.Location.File, "DejaVuSans.ttf") }).File)
	require.NoError(t, err)
	f, err := Parse(data, 0)
	require.NoError(t, err)
	return f
}

// shown returns the lines of a text from left to right, as the characters among some candidates that have those glyphs.
func shown(glyphs []Glyph, candidates string) string {
	var out []rune
	for i, g := range glyphs {
		if i > 0 && g.Y > glyphs[i-1].Y+0.5 {
			out = append(out, '\n')
		}
		found := '?'
		for _, char := range candidates {
			if id, ok := g.Font.face.NominalGlyph(char); ok && id == g.ID {
				found = char
			}
		}
		out = append(out, found)
	}
	return string(out)
}

func place(s *Shaper, f *Font, text string, wrap float32) []Glyph {
	return s.Shape([]byte(text), Options{Font: f}).Place(nil, Frame{Wrap: wrap}, nil)
}

// Unicode has a presentation form for each joined Arabic letter and for some ligatures, which gives the answers.
func TestShapingAndOrder(t *testing.T) {
	f, s := dejaVu(t), NewShaper(true)
	const a, b, c = "\u05D0", "\u05D1", "\u05D2"
	for text, want := range map[string]string{
		"\u0628\u0628\u0628":     "\uFE90\uFE92\uFE91", // final, medial and initial beh
		"\u0644\u0627":           "\uFEFB",             // lam with alef
		"fig":                    "\uFB01g",
		"x " + a + b + c + " y":  "x " + c + b + a + " y",
		a + b + " 12.5 " + c:     c + " 12.5 " + b + a,
		"x " + a + b + " 12 y":   "x 12 " + b + a + " y",
		a + " (xy z) " + b + "!": "!" + b + " (xy z) " + a,
		a + b + "!\r\nxy!":       "!" + b + a + "\nxy!",
		"<b>%d\t&amp;\x00\xff":   "<b>%d &amp;\uFFFD",
	} {
		assert.Equal(t, want, shown(place(s, f, text, wide), want), "%+q", text)
	}
	want := b + a + "\n" + c + c
	assert.Equal(t, want, shown(place(s, f, a+b+" "+c+c, 1.5), want), "The first word is on the first line.")
}

func TestWrapping(t *testing.T) {
	s := NewShaper(true)
	const digit = 1139.0 / 2048 // the advance of each of the Go font's digits
	for text, want := range map[string]string{"12 34 56": "12 34\n56", "1234567 8": "12345\n67 8", "1\n2": "1\n2", "123\u00A0456 7": "123 4\n56 7"} {
		assert.Equal(t, want, strings.ReplaceAll(shown(place(s, nil, text, 5.1*digit), "\u00A0"+want), "\u00A0", " "))
	}
	shaped := s.Shape([]byte("123   45"), Options{})
	width, height := shaped.Measure(4 * digit)
	assert.InDelta(t, 3*digit, width, 0.001, "The spaces at a break take no room.")
	assert.InDelta(t, 2*1.156+leading, height, 0.01)
	assert.InDelta(t, 10-2*digit, shaped.Place(nil, Frame{Wrap: 4 * digit, Width: 10, Align: 1}, nil)[3].X, 0.001)
	assert.Len(t, place(s, nil, "123", -1), 3, "A line holds at least one letter.")
}

func TestTheSystemsFontsAreFoundInTheBackground(t *testing.T) {
	const text = "A日本語。한"
	installed(t, func(f fontscan.Footprint) bool { return f.Runes.Contains('語') && f.Runes.Contains('한') })
	s := NewShaper(false)
	assert.Equal(t, font.EmptyGlyph, place(s, nil, text, wide)[1].ID, "Nothing is drawn until the search ends.")
	s.fonts.update(false)
	s.fonts.search <- <-s.fonts.search // This waits for the worker.
	s.NextFrame()

	glyphs := place(s, nil, text, wide)
	assert.Equal(t, text, shown(glyphs, text))
	assert.Same(t, s.goFont(false), glyphs[0].Font)
	assert.InDelta(t, 1, glyphs[2].X-glyphs[1].X, 0.001, "A Han character is one em wide.")
	assert.Equal(t, "日本\n語。", shown(place(s, nil, "日本語。", 3.1), text), "A full stop never starts a line.")
}

func TestATemplateShowsAnyDigits(t *testing.T) {
	s := NewShaper(true)
	got := s.Shape([]byte("0:00\nx0"), Options{Template: true}).Place(nil, Frame{Wrap: wide}, []byte{1, 5, 9, 7})
	for i, want := range place(s, nil, "1:59\nx7", wide) {
		assert.Equal(t, want.ID, got[i].ID)
		assert.InDelta(t, want.X, got[i].X, 0.001)
	}
}

func TestTheCacheIsBounded(t *testing.T) {
	s, kept := NewShaper(true), []byte("kept")
	first := s.Shape(kept, Options{})
	for i := range 200 {
		s.Shape([]byte(strings.Repeat("\n", 1000+i)), Options{})
		require.Same(t, first, s.Shape(kept, Options{}))
		s.NextFrame()
	}
	assert.Less(t, len(s.cache), cacheBudget/1000+3)
}

// The reference is another parser and rasteriser.
func TestAGlyphsCoverageIsExact(t *testing.T) {
	parsed, err := opentype.Parse(goregular.TTF)
	require.NoError(t, err)
	g := place(NewShaper(true), nil, "g", wide)[0]
	var a Atlas
	for _, pixels := range []float32{11, 21.25, 64, 96} {
		face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: float64(pixels), DPI: 72})
		require.NoError(t, err)
		want := image.NewAlpha(image.Rect(0, 0, 128, 128))
		(&xfont.Drawer{Dst: want, Src: image.Opaque, Face: face, Dot: fixed.P(10, 90)}).DrawString("g")
		stamp := a.Stamp(&g, 10, 90, pixels)
		for y := range stamp.Texels.Dy() {
			for x := range stamp.Texels.Dx() {
				got := a.Texels[(stamp.Texels.Min.Y+y)*AtlasSize+stamp.Texels.Min.X+x]
				require.InDelta(t, want.AlphaAt(int(stamp.X)+x, int(stamp.Y)+y).A, got, 24, "%v pixels, at %d, %d", pixels, x, y)
			}
		}
	}
}

func TestDamagedFontsNeverPanic(t *testing.T) {
	random, parsed := rand.New(rand.NewPCG(1, 2)), 0
	var a Atlas
	for range 150 {
		data := slices.Clone(goregular.TTF)
		for range 40 {
			data[random.IntN(1+random.IntN(len(data)))] = byte(random.Uint32())
			data[random.IntN(8000)] ^= 1 << random.IntN(8) & byte(random.IntN(8)/7*255)
		}
		if f, err := Parse(data, 0); err == nil {
			parsed++
			for _, g := range place(NewShaper(false), f, "The quick brown fox, é 0123", 5) {
				assert.True(t, a.Stamp(&g, 0, 0, 20).Texels.In(image.Rect(0, 0, AtlasSize, AtlasSize)))
			}
			a.Reset(0)
		}
	}
	assert.Greater(t, parsed, 30)
	for _, data := range [][]byte{nil, []byte("ttcf"), goregular.TTF[:500]} {
		_, err := Parse(data, 0)
		assert.Error(t, err)
	}
}
