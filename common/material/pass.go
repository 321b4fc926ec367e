package material

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
)

// Pipelines makes one pass's pipelines as materials come to need them: one for
// each program and alpha mode. The programs own them.
type Pipelines struct {
	// Specialize makes one for each combination of maps too, without the code and the
	// vertex outputs that it does not need. They run faster, and there are more to build.
	Specialize bool

	factory  *Factory
	desc     gpu.PipelineDesc
	programs map[*Program]bool // that hold one of these pipelines
}

type variant struct {
	pass  *Pipelines
	alpha model.AlphaMode
	flags uint32
}

// NewPipelines describes a pass by its pipeline for opaque surfaces. The fragment
// shader includes material.glsl and has the variant ALPHA_MASK.
//
// A pass with no colour attachments draws opaque surfaces with no fragment shader,
// and masks the others, blended ones too. Its vertex shader has the variant as well.
func (f *Factory) NewPipelines(desc gpu.PipelineDesc) *Pipelines {
	desc.DynamicCulling = true
	return &Pipelines{factory: f, desc: desc, programs: map[*Program]bool{}}
}

// For returns the pipeline that draws a material. If a custom program does not
// build in this pass, it says so once and uses the standard one.
func (p *Pipelines) For(m *Material) (*gpu.Pipeline, error) {
	key, program := variant{pass: p, alpha: m.Alpha}, m.program
	depthOnly := len(p.desc.ColorFormats) == 0
	if depthOnly && m.Alpha == model.Opaque {
		program = &p.factory.standard // no surface function is called
	} else if p.Specialize {
		key.flags = m.flags
	}
	if pipeline := program.pipelines[key]; pipeline != nil {
		return pipeline, nil
	}
	desc := p.desc
	if p.Specialize {
		desc.Constants = []uint32{key.flags}
	}
	switch {
	case depthOnly && m.Alpha == model.Opaque:
		desc.Fragment = shader.File{}
	case depthOnly:
		desc.Name, desc.Vertex, desc.Fragment = desc.Name+" masked", desc.Vertex.Define("ALPHA_MASK"), desc.Fragment.Define("ALPHA_MASK")
	case m.Alpha == model.Mask: // a shader that can discard slows the depth test, so only these get one
		desc.Name, desc.Fragment = desc.Name+" masked", desc.Fragment.Define("ALPHA_MASK")
	case m.Alpha == model.Blend:
		desc.Name, desc.Blend, desc.DepthWrite = desc.Name+" blended", true, false
	}
	custom := desc
	custom.Fragment = desc.Fragment.With(program.surface)
	pipeline, err := p.factory.device.NewPipeline(custom)
	if err != nil && program.surface != nil {
		notice.Error(namedError(program.surface.Path, err))
		pipeline, err = p.factory.device.NewPipeline(desc)
	}
	if err != nil {
		return nil, err
	}
	if program.pipelines == nil {
		program.pipelines = map[variant]*gpu.Pipeline{}
	}
	program.pipelines[key], p.programs[program] = pipeline, true
	return pipeline, nil
}

// Destroy frees the pipelines of a pass that ends before the programs do.
func (p *Pipelines) Destroy() {
	for program := range p.programs {
		for key, pipeline := range program.pipelines {
			if key.pass == p {
				pipeline.Destroy()
				delete(program.pipelines, key)
			}
		}
	}
	clear(p.programs)
}

// Mirrors reports whether a transform turns shapes inside out.
func Mirrors(m *mgl32.Mat4) bool { // the determinant, written out, since mathgl would copy the matrix twice
	return m[0]*(m[5]*m[10]-m[6]*m[9])-m[1]*(m[4]*m[10]-m[6]*m[8])+m[2]*(m[4]*m[9]-m[5]*m[8]) < 0
}

// SetCulling records which faces to draw. A mirrored object's triangles wind the other way.
func (m *Material) SetCulling(cmd vk.CommandBuffer, mirrored bool) {
	cull, front := vk.CullModeBackBit, vk.FrontFaceCounterClockwise
	if m.DoubleSided {
		cull = vk.CullModeNone
	}
	if mirrored {
		front = vk.FrontFaceClockwise
	}
	vk.CmdSetCullMode(cmd, cull)
	vk.CmdSetFrontFace(cmd, front)
}

// Blends reports whether the material must be drawn after all that is behind it.
func (m *Material) Blends() bool { return m.Alpha == model.Blend }

// SortFarToNear puts blended objects in the order in which to draw them.
func SortFarToNear[T interface{ Center() mgl32.Vec3 }](objects []T, eye mgl32.Vec3) {
	slices.SortStableFunc(objects, func(a, b T) int {
		return cmp.Compare(b.Center().Sub(eye).LenSqr(), a.Center().Sub(eye).LenSqr())
	})
}
