package asset

import (
	"fmt"
	"io/fs"
	"strings"

	"github.com/cairn/cairn/common/importer"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/internal/cooked"
	"github.com/cairn/cairn/internal/sidefile"
)

type history struct{}

func (l *Library) load(j *job, path string, last history) (c *Content, _ history, err error) {
	defer survive(path, &err)
	name, builtin := strings.CutPrefix(path, BuiltinPrefix)
	if kind := kindOf(path); kind == PictureFile || kind == ShaderFile {
		var data []byte
		if builtin {
			data, err = fs.ReadFile(l.builtin, name)
		} else {
			data, err = sidefile.ReadPath(path)
		}
		if err != nil {
			return nil, last, fmt.Errorf("%s: %w", path, sidefile.Cause(err))
		}
		if kind == ShaderFile {
			return &Content{path: path, Source: data}, last, nil
		}
		image := l.pictures.decode(path, data)
		if image.err != nil {
			return nil, last, image.err
		}
		return &Content{path: path, pictures: map[string]decoded{"": image}}, last, nil
	}
	var m *model.Model
	if builtin {
		m, err = importer.Read(l.builtin, name)
	} else {
		m, err = importer.Open(path)
	}
	if err != nil {
		return nil, last, err
	}
	j.advance(0.5)
	var hashes []Hash
	for i := range m.Meshes {
		hashes = append(hashes, cooked.HashMesh(&m.Meshes[i]))
	}
	c = modelContent(path, m, hashes)
	for _, image := range m.Images {
		c.pictures[image.Key] = l.pictures.decode(image.Name, image.Data)
	}
	return c, last, nil
}
