package text

import "slices"

// leading is the space between one line's descent and the next line's ascent.
const leading = 0.18

// Measure returns the size of a text whose lines are wrapped at a width.
func (s *Shaped) Measure(wrap float32) (width, height float32) {
	lines := 0
	for _, p := range s.paragraphs {
		for rest, more := p.glyphs, true; more; more = len(rest) > 0 {
			var length float32
			_, rest, length = breakLine(rest, wrap)
			width, lines = max(width, length), lines+1
		}
	}
	return width, max(float32(lines)*(s.ascent+s.descent+leading)-leading, 0)
}

// Frame says where the lines of a text go.
type Frame struct {
	Wrap, Width float32 // Lines are wrapped at one width, and aligned in another.
	Align       float32 // It is 0 for the left, 0.5 for the centre and 1 for the right.
	Mirror      bool    // A right-to-left paragraph takes the opposite alignment.
}

// Place appends the glyphs of a text, line by line and from left to right, with their origins measured from its top left corner.
// The digits, from 0 to 9, fill the places of a template.
func (s *Shaped) Place(placed []Glyph, frame Frame, digits []byte) []Glyph {
	baseline := s.ascent
	for _, p := range s.paragraphs {
		align := frame.Align
		if p.rightToLeft && frame.Mirror {
			align = 1 - align
		}
		for rest, more := p.glyphs, true; more; more = len(rest) > 0 {
			line, after, length := breakLine(rest, frame.Wrap)
			start, pen := len(placed), (frame.Width-length)*align
			placed, rest = append(placed, line...), after
			reorder(placed[start:])
			for i := start; i < len(placed); i++ {
				g := &placed[i]
				if g.digit > 0 && int(g.digit) <= len(digits) {
					digit := g.Font.digits[digits[g.digit-1]]
					g.ID, g.X = digit.ID, digit.X
				}
				g.X, g.Y = g.X+pen, g.Y+baseline
				pen += g.advance
			}
			baseline += s.ascent + s.descent + leading
		}
	}
	return placed
}

// breakLine returns as many words as fit in a width, without the spaces after them. It splits a word that is wider than a line.
func breakLine(glyphs []Glyph, wrap float32) (line, rest []Glyph, length float32) {
	end, word, cluster := len(glyphs), 0, 0
	for i := range glyphs {
		g := &glyphs[i]
		if g.startsWord {
			word = i
		}
		if g.startsCluster {
			cluster = i
		}
		if length += g.advance; length > wrap && !g.space && cluster > 0 {
			if end = word; word == 0 {
				end = cluster
			}
			break
		}
	}
	line, rest, length = glyphs[:end], glyphs[end:], 0
	for len(rest) > 0 && len(line) > 0 && line[len(line)-1].space {
		line = line[:len(line)-1]
	}
	for i := range line {
		length += line[i].advance
	}
	return line, rest, length
}

// reorder puts a line in the order of display. From the highest level down, it reverses each
// stretch that is at that level or above: rule L2 of Unicode's bidirectional algorithm.
func reorder(line []Glyph) {
	for level := uint8(2); level > 0; level-- {
		for start := 0; start < len(line); start++ {
			end := start
			for end < len(line) && line[end].level >= level {
				end++
			}
			slices.Reverse(line[start:end])
			start = end
		}
	}
}
