package obj

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"

	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/internal/base/sidefile"
)

// imageKey is the file of an image, or its reference if there is none.
type imageKey struct {
	file    sidefile.File
	missing string
}

// image returns the index of the image of t, reading it if it is new.
func (m *materials) image(t texture, from sidefile.File) int {
	if t.path == "" {
		return model.None
	}
	file, found := m.sides.FindPicture(t.path, from)
	if short := unquote(withoutRemark(t.path)); !found && short != t.path {
		if file, found = m.sides.FindPicture(short, from); found {
			t.path = short
		}
	}
	key := imageKey{file: file}
	if !found {
		key.missing = t.path
	}
	if index, ok := m.imageIndex[key]; ok {
		return index
	}
	img, err := model.Image{Name: t.path, Key: t.path}, sidefile.NotFound(t.path)
	if found {
		img.Name = file.Name()
		img.Data, err = m.readImage(file)
	}
	if err != nil {
		m.warnings.add(t.at, fmt.Sprintf("texture %s: %v", quote(t.path), err))
	}
	if picture.IsTurned(img.Data) { // Picture viewers turn it, and most modelling programs do not.
		m.warnings.add(t.at, fmt.Sprintf("texture %s is turned as its EXIF tag asks; if it now lies wrongly, remove the tag", quote(t.path)))
	}
	m.imageIndex[key] = len(m.images)
	m.images = append(m.images, img)
	return len(m.images) - 1
}

func (m *materials) readImage(file sidefile.File) ([]byte, error) {
	if m.imageBytes >= m.limits.imageBytes {
		return nil, fmt.Errorf("the model's textures have reached the limit of %d MiB", m.limits.imageBytes>>20)
	}
	data, err := file.Read()
	m.imageBytes += int64(len(data))
	return data, err
}

// dropUnusedImages removes the images that were read only to be looked at.
func (m *materials) dropUnusedImages() {
	var kept []model.Image
	moved := map[int]int{model.None: model.None}
	for i := range m.used {
		for slot := range m.used[i].Maps {
			index := &m.used[i].Maps[slot].Image
			if _, ok := moved[*index]; !ok {
				moved[*index], kept = len(kept), append(kept, m.images[*index])
			}
			*index = moved[*index]
		}
	}
	m.images = kept
}

// decode returns nil for an image that cannot be had.
func (m *materials) decode(index int, at place) *image.NRGBA {
	if m.images[index].Data == nil { // already warned of
		return nil
	}
	img, err := picture.Decode(m.images[index].Name, m.images[index].Data)
	if err != nil {
		m.warnings.add(at, err.Error())
	}
	return img
}

// bumpImage returns the image of a bump statement if it is a normal map. The
// format means heights, but most exporters put normal maps there.
func (m *materials) bumpImage(t texture, from sidefile.File) int {
	index := m.image(t, from)
	if index == model.None {
		return index
	}
	if _, seen := m.bumps[index]; !seen {
		m.bumps[index] = model.None
		if img := m.decode(index, t.at); img != nil && holdsNormals(img) {
			m.bumps[index] = index
		} else if img != nil {
			m.warnings.once(t.at, "bump maps that hold heights are skipped; bake them into normal maps")
		}
	}
	return m.bumps[index]
}

// holdsNormals looks for lilac: normals lean every way, so on average they point straight out.
func holdsNormals(img *image.NRGBA) bool {
	const level, slack = 128, 48 // of 255
	var red, green, blue int
	for i := 0; i < len(img.Pix); i += 4 {
		red, green, blue = red+int(img.Pix[i]), green+int(img.Pix[i+1]), blue+int(img.Pix[i+2])
	}
	texels := len(img.Pix) / 4
	red, green, blue = red/texels, green/texels, blue/texels
	return min(red, green) > level-slack && max(red, green) < level+slack && blue > max(red, green)+slack
}

// cutout is a diffuse image that holds the opacity of a map_d in its alpha.
type cutout struct {
	image int
	mode  model.AlphaMode
}

// cutOut joins a diffuse image, which may be None, and the image of a map_d.
func (m *materials) cutOut(diffuse, opacity int, at place) cutout {
	key := [2]int{diffuse, opacity}
	result, seen := m.cutouts[key]
	if seen {
		return result
	}
	result = cutout{diffuse, model.Opaque}
	if mask := m.decode(opacity, at); mask != nil && diffuse == opacity {
		result.mode = alphaMode(mask)
	} else if mask != nil {
		if joined, err := m.join(diffuse, opacity, mask); err != nil {
			m.warnings.add(at, fmt.Sprintf("map_d is skipped: %v", err))
		} else {
			result = joined
		}
	}
	m.cutouts[key] = result
	return result
}

// join adds an image with the colours of diffuse, and mask for its alpha.
func (m *materials) join(diffuse, opacity int, mask *image.NRGBA) (cutout, error) {
	if m.imageBytes >= m.limits.imageBytes {
		return cutout{}, errors.New("the model's textures have reached their limit")
	}
	joined := model.Image{Name: m.images[opacity].Name, Key: "+" + m.images[opacity].Key}
	colors := &image.NRGBA{Pix: bytes.Repeat([]byte{0xff}, len(mask.Pix)), Stride: mask.Stride, Rect: mask.Rect}
	if diffuse != model.None {
		source := m.images[diffuse]
		if source.Data == nil {
			return cutout{diffuse, model.Opaque}, nil
		}
		var err error
		if colors, err = picture.Decode(source.Name, source.Data); err != nil {
			return cutout{}, err
		}
		joined.Name, joined.Key = source.Name, source.Key+joined.Key
	}

	channel := 3
	if mask.Opaque() { // then its brightness is what counts
		channel = 0
	}
	size, maskSize := colors.Rect.Size(), mask.Rect.Size()
	for y := range size.Y {
		for x := range size.X {
			colors.Pix[colors.PixOffset(x, y)+3] = mask.Pix[mask.PixOffset(x*maskSize.X/size.X, y*maskSize.Y/size.Y)+channel]
		}
	}
	var encoded bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, colors); err != nil {
		return cutout{}, err
	}
	joined.Data = encoded.Bytes()
	m.imageBytes += int64(len(joined.Data))
	m.images = append(m.images, joined)
	return cutout{len(m.images) - 1, alphaMode(colors)}, nil
}

// alphaMode tells leaves, which are there or not, from glass, which is mostly in between.
func alphaMode(img *image.NRGBA) model.AlphaMode {
	const margin = 16 // of 255, for the noise of compression
	var absent, partial int
	for i := 3; i < len(img.Pix); i += 4 {
		if alpha := img.Pix[i]; alpha < margin {
			absent++
		} else if alpha < 0xff-margin {
			partial++
		}
	}
	switch {
	case partial > absent:
		return model.Blend
	case absent > 0:
		return model.Mask
	}
	return model.Opaque
}
