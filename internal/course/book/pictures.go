package book

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image"
	"path"
	"slices"
	"strings"

	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/internal/course/picturediff"
)

// figure is a picture on a page.
type figure struct {
	Link          string
	Caption       string
	Width, Height int  // in pixels, so that the page does not jump as it loads; 0 if unknown
	Diagram       bool // it is drawn, and has labels to read
}

func isPicture(name string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"}, strings.ToLower(path.Ext(name)))
}

func pictureAddress(name string) string { return "pictures/" + name }

func (b *builder) addPicture(name string) (address string, err error) {
	address = pictureAddress(name)
	if b.site[address] == nil {
		b.site[address], err = b.read(name)
	}
	return address, err
}

func (b *builder) addFigure(name, caption string) (figure, error) {
	address, err := b.addPicture(name)
	f := figure{Link: href(address), Caption: caption, Diagram: strings.EqualFold(path.Ext(name), ".svg")}
	if f.Diagram {
		f.Width, f.Height = svgSize(b.site[address])
	} else {
		size, _, _ := image.DecodeConfig(bytes.NewReader(b.site[address])) // a browser reads more formats than we do
		f.Width, f.Height = size.Width, size.Height
	}
	return f, err
}

// svgSize returns the size of a drawing's viewBox, or zeros if it has none.
func svgSize(content []byte) (width, height int) {
	var svg struct {
		ViewBox string `xml:"viewBox,attr"`
	}
	var left, top, w, h float64
	_ = xml.Unmarshal(content, &svg)
	_, _ = fmt.Sscan(strings.ReplaceAll(svg.ViewBox, ",", " "), &left, &top, &w, &h)
	return int(w), int(h)
}

// lookAlike reports whether a reader would hunt in vain for a difference between
// two pictures that have been added.
func (b *builder) lookAlike(first, second string) (bool, error) {
	const leastNoticed = 0.001 // of the picture
	x, err := picture.Decode(first, b.site[pictureAddress(first)])
	if err != nil {
		return false, err
	}
	y, err := picture.Decode(second, b.site[pictureAddress(second)])
	if err != nil || x.Rect != y.Rect {
		return false, err
	}
	return picturediff.Compare(x, y, picturediff.DefaultLevels).Share < leastNoticed, nil
}
