package text

import (
	"image"
	"image/draw"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"
)

const (
	// AtlasSize is the atlas's width and height. At a byte for each texel it takes 4 MB.
	AtlasSize = 2048

	exactPixels   = 64      // Up to this size, a glyph is rasterised for the very pixels that it covers.
	largestPixels = 256     // Above this size, a glyph is magnified.
	subpixels     = 4       // Exact sizes and horizontal positions are rounded to this fraction of a pixel.
	shelfStep     = 8       // Heights of shelves, and sizes of large glyphs, are multiples of this many pixels.
	maxEntries    = 1 << 14 // This bounds the index, for glyphs so small that they would not fill the texels.
)

// Atlas packs the coverage of glyphs into one image, on shelves. The zero value is empty.
//
// Coverage at the exact size keeps small text and thin strokes crisp, where a distance field rounds corners and
// is slow to make for thousands of Han characters. The price is that each size is rasterised anew, so a full atlas is emptied.
type Atlas struct {
	Texels []byte
	// Top and Bottom bound the rows that have changed. Whoever uploads them sets both to 0.
	Top, Bottom int
	// Full is set when a glyph has found no room.
	Full bool

	entries    map[atlasKey]entry
	shelves    [AtlasSize/shelfStep + 1]image.Point // For each height, this is the next free place on the latest shelf.
	used       int                                  // The shelves take this many rows.
	halvings   int                                  // The largest size is halved this many times.
	rasterizer vector.Rasterizer
	mask       image.Alpha
}

type atlasKey struct {
	font          *Font
	id            font.GID
	pixels, shift float32
}

type entry struct {
	texels image.Rectangle
	offset image.Point // from the glyph's origin to the first texel
}

// Stamp says how to draw a glyph: some texels, magnified by Scale, with their top left corner at X and Y.
type Stamp struct {
	Texels      image.Rectangle
	X, Y, Scale float32
}

// Reset empties the atlas. From then on, the size at which glyphs start to be magnified is halved some number of times.
func (a *Atlas) Reset(halvings int) {
	clear(a.entries)
	clear(a.shelves[:])
	a.used, a.Full, a.halvings = 0, false, halvings
}

// Coarse reports whether the latest Reset lowered the resolution.
func (a *Atlas) Coarse() bool { return a.halvings > 0 }

// Stamp returns the picture of a glyph whose origin is at x and y, for a size in pixels. It is empty if there is nothing to draw.
func (a *Atlas) Stamp(g *Glyph, x, y, pixels float32) Stamp {
	key, scale, largest := atlasKey{font: g.Font, id: g.ID}, float32(1), float32(int(largestPixels)>>a.halvings)
	if pixels <= min(exactPixels, largest) {
		x = floor(x*subpixels+0.5) / subpixels
		key.pixels, key.shift = floor(pixels*subpixels+0.5)/subpixels, x-floor(x)
		x, y = floor(x), floor(y+0.5)
	} else {
		key.pixels = min(-floor(-pixels/shelfStep)*shelfStep, largest)
		scale = pixels / key.pixels
	}
	e, ok := a.entries[key]
	if !ok {
		e = a.add(key)
	}
	return Stamp{e.texels, x + float32(e.offset.X)*scale, y + float32(e.offset.Y)*scale, scale}
}

func floor(x float32) float32 { return float32(math.Floor(float64(x))) }

func (a *Atlas) add(key atlasKey) entry {
	o := key.font.outline(key.id)
	if len(o.segments) == 0 {
		return entry{}
	}
	if a.entries == nil {
		a.entries, a.Texels = map[atlasKey]entry{}, make([]byte, AtlasSize*AtlasSize)
	}
	// An empty texel on each side keeps filtering from reaching a neighbour.
	bounds := image.Rect(int(floor(o.left*key.pixels))-1, int(floor(o.top*key.pixels))-1, int(floor(o.right*key.pixels+key.shift))+2, int(floor(o.bottom*key.pixels))+2)
	at, ok := a.findRoom(bounds.Size())
	if !ok {
		a.Full = true
		return entry{}
	}
	a.rasterize(o, key.pixels, key.shift-float32(bounds.Min.X), -float32(bounds.Min.Y), bounds.Size())
	for row := range bounds.Dy() {
		copy(a.Texels[(at.Y+row)*AtlasSize+at.X:], a.mask.Pix[row*bounds.Dx():][:bounds.Dx()])
	}
	if a.Top == a.Bottom {
		a.Top, a.Bottom = at.Y, at.Y
	}
	a.Top, a.Bottom = min(a.Top, at.Y), max(a.Bottom, at.Y+bounds.Dy())
	a.entries[key] = entry{image.Rectangle{at, at.Add(bounds.Size())}, bounds.Min}
	return a.entries[key]
}

func (a *Atlas) findRoom(size image.Point) (at image.Point, ok bool) {
	if size.X > AtlasSize || size.Y > AtlasSize || len(a.entries) >= maxEntries {
		return at, false
	}
	steps := (size.Y + shelfStep - 1) / shelfStep
	shelf := &a.shelves[steps]
	if shelf.X == 0 || shelf.X+size.X > AtlasSize {
		if a.used+steps*shelfStep > AtlasSize {
			return at, false
		}
		*shelf = image.Pt(0, a.used)
		a.used += steps * shelfStep
	}
	at = *shelf
	shelf.X += size.X
	return at, true
}

// rasterize fills the mask with an outline, scaled to pixels and moved by x and y.
func (a *Atlas) rasterize(o outline, pixels, x, y float32, size image.Point) {
	r := &a.rasterizer
	r.Reset(size.X, size.Y)
	r.DrawOp = draw.Src
	for _, segment := range o.segments {
		p := segment.Args
		for i := range p {
			p[i].X, p[i].Y = p[i].X*pixels+x, p[i].Y*pixels+y
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			r.ClosePath()
			r.MoveTo(p[0].X, p[0].Y)
		case opentype.SegmentOpLineTo:
			r.LineTo(p[0].X, p[0].Y)
		case opentype.SegmentOpQuadTo:
			r.QuadTo(p[0].X, p[0].Y, p[1].X, p[1].Y)
		case opentype.SegmentOpCubeTo:
			r.CubeTo(p[0].X, p[0].Y, p[1].X, p[1].Y, p[2].X, p[2].Y)
		}
	}
	r.ClosePath()
	a.mask = image.Alpha{Pix: append(a.mask.Pix[:0], make([]byte, size.X*size.Y)...), Stride: size.X, Rect: image.Rectangle{Max: size}}
	r.Draw(&a.mask, a.mask.Rect, image.Opaque, image.Point{})
}
