package render

import (
	"github.com/go-gl/mathgl/mgl32"
)

// These give the external tests the few things that a view works out and does not publish.

const (
	BlendFraction = blendFraction
	ClusterRoom   = clusterBytes/4 - 1
	PageBytes     = pageSize * instanceBytes
)

// Cascade returns a cascade of the latest frame: its matrix, and where it ends and its texel's size in metres.
func (v *View) Cascade(i int) (worldToClip mgl32.Mat4, end, texel float32) {
	return v.shadows.Matrices[i], v.shadows.Ends[i], v.shadows.Texels[i]
}

// Volume returns the cull view's volume in the latest frame.
func (c *CullView) Volume() Volume { return c.view.culler.header.Volumes[c.Index] }
