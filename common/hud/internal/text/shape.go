package text

import (
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/segmenter"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"
)

const (
	// shapingSize is the size at which all text is shaped. Nothing is hinted, so the result holds for every size.
	shapingSize = fixed.Int26_6(256 << 6)
	// cacheBudget is how many glyphs are cached before the texts that are no longer shown are dropped.
	cacheBudget = 1 << 16
	textCost    = 8 // A text counts as this many glyphs more than it has.
)

// Options say how a text is shaped.
type Options struct {
	Font     *Font  // It comes before the Go font and the system's fonts, and may be nil.
	Bold     bool   // The Go font is bold.
	Language string // A BCP 47 tag chooses among a font's regional forms.
	// Template makes each 0 a place for any digit, so that a number can change without being shaped again.
	Template bool
}

// Glyph is one shape of a font, and its position.
type Glyph struct {
	Font *Font
	ID   font.GID
	X, Y float32 // Y is down.

	advance float32
	digit   int32 // In a template, this counts the digits from 1. It is 0 for any other glyph.
	level   uint8 // This is the bidirectional embedding level, which is odd for right to left.

	startsCluster, startsWord, space bool
}

// Shaped is a text as glyphs, for any size and any width.
type Shaped struct {
	paragraphs      []paragraph
	ascent, descent float32
	cost, frame     int
}

// paragraph holds glyphs in the order of reading.
type paragraph struct {
	glyphs      []Glyph
	rightToLeft bool
}

type cacheKey struct {
	Options
	text string
}

// Shaper shapes texts, and caches them.
type Shaper struct {
	wait        bool
	builtin     map[bool]*Font // The key says whether the font is bold.
	fonts       fallback
	cache       map[cacheKey]*Shaped
	cost, frame int

	harfbuzz shaping.HarfbuzzShaper
	runs     shaping.Segmenter
	breaks   segmenter.Segmenter
}

// NewShaper returns a shaper. Unless it waits for the system's fonts, it leaves a character blank until the search for its font ends.
func NewShaper(wait bool) *Shaper {
	return &Shaper{wait: wait, builtin: map[bool]*Font{}, fonts: fallback{sought: map[rune]bool{}}, cache: map[cacheKey]*Shaped{}}
}

// NextFrame takes the fonts that have been found, and trims the cache.
func (s *Shaper) NextFrame() {
	if s.fonts.update(false) {
		s.forget()
	}
	if s.cost > cacheBudget {
		for key, shaped := range s.cache {
			if shaped.frame != s.frame {
				s.cost -= shaped.cost
				delete(s.cache, key)
			}
		}
	}
	s.frame++
}

func (s *Shaper) forget() {
	clear(s.cache)
	s.cost = 0
}

// Shape returns the glyphs of a text in UTF-8. It allocates nothing if the text is cached.
func (s *Shaper) Shape(text []byte, options Options) *Shaped {
	shaped := s.cache[cacheKey{options, string(text)}]
	if shaped == nil {
		key := cacheKey{options, string(text)}
		shaped = s.shapeSafely(key)
		if s.wait && s.fonts.update(true) {
			shaped = s.shapeSafely(key)
		}
		s.cache[key] = shaped
		s.cost += shaped.cost
	}
	shaped.frame = s.frame
	return shaped
}

// shapeSafely does without the game's font if shaping finds its tables damaged.
func (s *Shaper) shapeSafely(key cacheKey) (shaped *Shaped) {
	defer func() {
		if recover() == nil {
			return
		}
		s.harfbuzz, shaped = shaping.HarfbuzzShaper{}, &Shaped{cost: textCost}
		if key.Font != nil {
			key.Font = nil
			shaped = s.shapeSafely(key)
		}
	}()
	s.fonts.preferred = []*Font{s.goFont(key.Bold)}
	if key.Font != nil {
		s.fonts.preferred = slices.Insert(s.fonts.preferred, 0, key.Font)
	}
	shaped = &Shaped{ascent: s.fonts.preferred[0].ascent, descent: s.fonts.preferred[0].descent, cost: textCost}
	digits := int32(0)
	for line := range strings.SplitSeq(strings.Map(plain, key.text), "\n") {
		shaped.paragraphs = append(shaped.paragraphs, s.shapeParagraph([]rune(line), key.Options, &digits))
		shaped.cost += len(line) + 1
	}
	return shaped
}

func (s *Shaper) goFont(bold bool) *Font {
	if s.builtin[bold] == nil {
		data := goregular.TTF
		if bold {
			data = gobold.TTF
		}
		s.builtin[bold], _ = Parse(data, 0) // These two files are known to be sound.
	}
	return s.builtin[bold]
}

// plain maps each line separator to a newline and a tab to a space, and drops the other control characters.
func plain(char rune) rune {
	switch {
	case char == '\n', char == '\u0085', char == '\u2028', char == '\u2029':
		return '\n'
	case char == '\t':
		return ' '
	case unicode.IsControl(char):
		return -1
	}
	return char
}

func (s *Shaper) shapeParagraph(chars []rune, options Options, digits *int32) (p paragraph) {
	if len(chars) == 0 {
		return p
	}
	p.rightToLeft = startsRightToLeft(chars)
	input := shaping.Input{Text: chars, RunEnd: len(chars), Size: shapingSize, Language: language.NewLanguage(options.Language)}
	if p.rightToLeft {
		input.Direction = di.DirectionRTL
	}
	if options.Template {
		input.FontFeatures = tabular()
	}
	startsWord := make([]bool, len(chars))
	s.breaks.Init(chars)
	for words := s.breaks.LineIterator(); words.Next(); {
		startsWord[words.Line().Offset] = true
	}

	runs := s.runs.Split(input, &s.fonts)
	levels, cluster := embeddingLevels(chars, runs, p.rightToLeft), -1
	for _, run := range runs {
		typeface, output := s.fonts.fontOf(run.Face), s.harfbuzz.ShapeNoExtents(run).Glyphs
		if run.Direction == di.DirectionRTL { // The shaper gives glyphs from left to right.
			slices.Reverse(output)
		}
		for _, out := range output {
			g, at := newGlyph(typeface, out), out.TextIndex()
			g.level, g.startsCluster, g.space = levels[at], at != cluster, unicode.IsSpace(chars[at]) && out.GlyphsCount() == 1
			g.startsWord, cluster = g.startsCluster && startsWord[at], at
			if g.ID == 0 && s.fonts.searching() && !s.wait {
				g.ID = font.EmptyGlyph
			}
			if options.Template && g.startsCluster && chars[at] == '0' {
				g.digit, g.advance = *digits+1, s.digitsOf(typeface)[0].advance
				*digits += int32(strings.Count(string(chars[at:at+out.RunesCount()]), "0"))
			}
			p.glyphs = append(p.glyphs, g)
		}
	}
	return p
}

func newGlyph(f *Font, g shaping.Glyph) Glyph {
	const em = float32(shapingSize)
	return Glyph{Font: f, ID: g.GlyphID, X: float32(g.XOffset) / em, Y: -float32(g.YOffset) / em, advance: float32(g.Advance) / em}
}

// tabular asks for digits of one width, and for no ligatures, which could swallow a digit.
func tabular() []shaping.FontFeature {
	return []shaping.FontFeature{{Tag: opentype.MustNewTag("tnum"), Value: 1}, {Tag: opentype.MustNewTag("liga")}}
}

// digitsOf returns a font's ten digits, each centred in the width of the widest.
func (s *Shaper) digitsOf(f *Font) []Glyph {
	if f.digits == nil {
		digits, widest := make([]Glyph, 10), float32(0)
		for i := range digits {
			input := shaping.Input{Text: []rune{'0' + rune(i)}, RunEnd: 1, Face: f.face, Size: shapingSize, Script: language.Latin, FontFeatures: tabular()}
			digits[i] = newGlyph(f, s.harfbuzz.ShapeNoExtents(input).Glyphs[0])
			widest = max(widest, digits[i].advance)
		}
		for i := range digits {
			digits[i].X, digits[i].advance = (widest-digits[i].advance)/2, widest
		}
		f.digits = digits
	}
	return f.digits
}

func bidiClass(char rune) bidi.Class {
	properties, _ := bidi.LookupRune(char)
	return properties.Class()
}

// startsRightToLeft reports the direction of a paragraph, which is that of its first letter.
func startsRightToLeft(chars []rune) bool {
	for _, char := range chars {
		if class := bidiClass(char); class == bidi.L || class == bidi.R || class == bidi.AL {
			return class != bidi.L
		}
	}
	return false
}

// embeddingLevels returns each character's level in Unicode's bidirectional algorithm. The runs give only directions.
// Left-to-right text has level 2 in a right-to-left paragraph, and so has a number that follows right-to-left text.
func embeddingLevels(chars []rune, runs []shaping.Input, rightToLeft bool) []uint8 {
	levels := make([]uint8, len(chars))
	for _, run := range runs {
		for i := run.RunStart; i < run.RunEnd; i++ {
			if run.Direction == di.DirectionRTL {
				levels[i] = 1
			} else if rightToLeft || i > 0 && levels[i-1] > 0 && inNumber(chars[i:]) {
				levels[i] = 2
			}
		}
	}
	return levels
}

// inNumber reports whether the first character can be part of a number: a digit, a sign such as %, or a separator before a digit.
func inNumber(chars []rune) bool {
	class := bidiClass(chars[0])
	if class == bidi.CS || class == bidi.ES {
		return len(chars) > 1 && unicode.IsDigit(chars[1])
	}
	return class == bidi.EN || class == bidi.AN || class == bidi.ET
}
