// Package cooked keeps imported models in a binary form that loads at the speed
// of the disk, in a cache that is keyed by content.
package cooked

import (
	"crypto/sha256"

	"github.com/cairn/cairn/common/model"
)

// hashMesh returns the SHA-256 of everything in a mesh but its key and its levels.
func hashMesh(mesh *model.Mesh) [sha256.Size]byte {
	hash := sha256.New()
	(&codec{out: hash}).geometry(mesh)
	return [sha256.Size]byte(hash.Sum(nil))
}

func (c *codec) model(m *model.Model) {
	list(c, &m.Nodes, (*codec).node)
	list(c, &m.Parts, (*codec).part)
	list(c, &m.Meshes, (*codec).mesh)
	list(c, &m.Materials, (*codec).material)
	list(c, &m.Images, (*codec).image)
	array(c, &m.Cameras)
	list(c, &m.Lights, (*codec).light)
	list(c, &m.Skins, (*codec).skin)
	list(c, &m.Clips, (*codec).clip)
	list(c, &m.Warnings, (*codec).text)
}

func (c *codec) node(n *model.Node) {
	c.text(&n.Name)
	c.text(&n.Key)
	integer(c, &n.Parent)
	plain(c, &n.Transform)
	integer(c, &n.Camera)
	integer(c, &n.Light)
	integer(c, &n.Skin)
	array(c, &n.Weights)
}

func (c *codec) part(p *model.Part) {
	c.text(&p.Name)
	integer(c, &p.Node)
	integer(c, &p.Mesh)
	integer(c, &p.Material)
}

func (c *codec) mesh(m *model.Mesh) {
	c.text(&m.Key)
	c.geometry(m)
}

func (c *codec) geometry(m *model.Mesh) {
	array(c, &m.Vertices)
	array(c, &m.Indices)
	plain(c, &m.Bounds)
	array(c, &m.Influences)
	list(c, &m.Targets, func(c *codec, t *model.MorphTarget) {
		array(c, &t.Positions)
		array(c, &t.Normals)
	})
}

func (c *codec) material(m *model.Material) {
	c.text(&m.Name)
	c.text(&m.Key)
	plain(c, &m.Diffuse)
	plain(c, &m.Specular)
	plain(c, &m.Emission)
	plain(c, &m.Shininess)
	c.flag(&m.MetalRough)
	plain(c, &m.Metallic)
	plain(c, &m.Roughness)
	for slot := range m.Maps {
		c.textureMap(&m.Maps[slot])
	}
	plain(c, &m.NormalScale)
	integer(c, &m.Alpha)
	plain(c, &m.Cutoff)
	c.flag(&m.DoubleSided)
	c.flag(&m.Unlit)
	extended := m.Extended != nil
	if c.flag(&extended); !extended {
		return
	}
	if c.reading() {
		m.Extended = &model.Extended{}
	}
	plain(c, &m.Extended.Factors)
	for slot := range m.Extended.Maps {
		c.textureMap(&m.Extended.Maps[slot])
	}
}

func (c *codec) textureMap(m *model.Map) {
	integer(c, &m.Image)
	integer(c, &m.UVSet)
	plain(c, &m.Offset)
	plain(c, &m.Scale)
	plain(c, &m.Rotation)
	integer(c, &m.WrapU)
	integer(c, &m.WrapV)
	c.flag(&m.Nearest)
	c.flag(&m.NoMipmaps)
}

func (c *codec) image(i *model.Image) {
	c.text(&i.Name)
	c.text(&i.Key)
	found := i.Data != nil // an empty file is not a missing one
	if c.flag(&found); found && c.reading() {
		i.Data = []byte{}
	}
	array(c, &i.Data)
}

func (c *codec) light(l *model.Light) {
	integer(c, &l.Kind)
	plain(c, &l.Color)
	plain(c, &l.Intensity)
	plain(c, &l.Range)
	plain(c, &l.InnerCone)
	plain(c, &l.OuterCone)
}

func (c *codec) skin(s *model.Skin) {
	c.text(&s.Name)
	list(c, &s.Joints, integer[int])
	array(c, &s.InverseBind)
}

func (c *codec) clip(clip *model.Clip) {
	c.text(&clip.Name)
	c.text(&clip.Key)
	list(c, &clip.Channels, func(c *codec, channel *model.Channel) {
		integer(c, &channel.Node)
		integer(c, &channel.Property)
		integer(c, &channel.Interpolation)
		array(c, &channel.Times)
		array(c, &channel.Values)
	})
}
