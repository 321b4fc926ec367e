package gltf

import (
	"bytes"
	"cmp"
	"fmt"

	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/internal/base/sidefile"
)

// A sampler's settings, which are OpenGL's numbers.
const (
	nearest        = 9728
	linear         = 9729
	clampToEdge    = 33071
	mirroredRepeat = 33648
)

var wraps = map[integer]model.Wrap{clampToEdge: model.Clamp, mirroredRepeat: model.Mirror}

func (c *converter) fillMap(m *model.Map, info *textureInfo) error {
	if info == nil || !info.Index.given {
		return nil
	}
	t, err := item(c.doc.Textures, "texture", info.Index.index)
	if err != nil {
		return err
	}
	source := cmp.Or(t.Extensions.WebP.Source, t.Source)
	if !source.given && t.Extensions.KTX2.Source.given {
		c.warn("textures are skipped; %s", ktx2Advice)
		return nil
	}
	if !source.given {
		c.warn("texture %d is skipped: it has no image in a supported format", info.Index.index)
		return nil
	}
	if m.Image, err = c.image(source.index); err != nil {
		return err
	}

	transform := &info.Extensions.Transform
	m.Offset, m.Rotation, m.Scale = transform.Offset, transform.Rotation, valueOr(transform.Scale, [2]float32{1, 1})
	if m.UVSet = int(info.TexCoord); transform.TexCoord.given {
		m.UVSet = int(transform.TexCoord.index)
	}
	if m.UVSet > 1 {
		c.warn("texture %d uses TEXCOORD_%d, but only two sets are read; using the first", info.Index.index, m.UVSet)
		m.UVSet = 0
	}

	if t.Sampler.given {
		s, err := item(c.doc.Samplers, "sampler", t.Sampler.index)
		if err != nil {
			return err
		}
		m.WrapU, m.WrapV = wraps[s.WrapS], wraps[s.WrapT]
		m.Nearest, m.NoMipmaps = s.MagFilter == nearest, s.MinFilter == nearest || s.MinFilter == linear
	}
	return nil
}

// imageSource is where an image's bytes are. Images with equal sources are one.
type imageSource struct {
	view reference
	file sidefile.File
	uri  string // if it holds the data, or leads nowhere
}

// image returns the index in the model of an image, reading it if it is new.
func (c *converter) image(index integer) (int, error) {
	source, err := item(c.doc.Images, "image", index)
	if err != nil {
		return 0, err
	}
	from, external := imageSource{view: source.BufferView, uri: source.URI}, !source.BufferView.given && !isDataURI(source.URI)
	if external {
		if file, ok := find(c.sides.FindPicture, source.URI); ok {
			from = imageSource{file: file}
		}
	}
	if earlier, ok := c.images[from]; ok {
		return earlier, nil
	}

	key := source.Name.or("image", index)
	img := model.Image{Name: fmt.Sprintf("%s: %s", c.name, quote(key)), Key: key}
	switch {
	case from.view.given:
		// A fault here is in the model itself, not in a file that went missing.
		data, _, err := c.view(from.view.index)
		if err == nil {
			err = c.spend(len(data), 1)
		}
		if err != nil {
			return 0, fmt.Errorf("image %d: %w", index, err)
		}
		img.Data = bytes.Clone(data) // or it would keep the whole buffer alive
	case !external:
		img.Data, err = decodeDataURI(source.URI)
	case from.file != sidefile.File{}:
		key, img.Name, img.Key = source.URI, from.file.Name(), source.URI
		img.Data, err = c.readFile(from.file)
	default:
		key, img.Name, img.Key = source.URI, source.URI, source.URI
		err = notFound(source.URI)
	}
	if err != nil {
		c.warn("texture %s: %v", quote(key), err)
	}
	img.Data = picture.AsStored(img.Data) // glTF ignores EXIF orientation.
	c.images[from] = len(c.out.Images)
	c.out.Images = append(c.out.Images, img)
	return c.images[from], nil
}
