package book

import (
	"bytes"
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
	Width, Height int // in pixels, so that the page does not jump as it loads; 0 if unknown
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
	size, _, _ := image.DecodeConfig(bytes.NewReader(b.site[address])) // a browser reads more formats than we do
	return figure{href(address), caption, size.Width, size.Height}, err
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
