package pbr

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/hdr"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/vk"
)

// The two cubes take 4 MiB each.
const (
	cubeSize   = 256 // A face is this many texels wide at the first level.
	cubeLevels = 6   // This must be LAST_LEVEL_OF_CUBE + 1, in environment.glsl.
	cubeFaces  = 6
)

// The kinds of source, as in capture.comp.
const (
	fromFlatColor = iota
	fromSky
	fromPanorama
)

// capture must match the push constants of capture.comp.
type capture struct {
	Zenith, Horizon, SunColor, ToSun mgl32.Vec4 // A flat colour is in Horizon. Zenith's w is the cloud cover.
	Source                           uint32
}

// source is everything that decides what the cubes hold. They are made again when it changes.
type source struct {
	capture  capture
	panorama *hdr.Image
	rotation float32
}

// newSource describes the surroundings of a frame: a panorama if there is one, or else the backdrop.
func newSource(list *render.DrawList, panorama *hdr.Image, rotation float32) source {
	switch sky := &list.Sky; {
	case panorama != nil:
		sun, _ := list.Lights.Sun() // Without a sun the direction is zero, and the panorama keeps its own.
		return source{capture{Source: fromPanorama, ToSun: sun.Direction.Mul(-1).Vec4(0)}, panorama, rotation}
	case list.ShowSky:
		return source{capture: capture{
			Source: fromSky, Zenith: sky.Zenith.Vec4(sky.Clouds), Horizon: sky.Horizon.Vec4(0),
			SunColor: sky.SunColor.Vec4(0), ToSun: geom.Normalize(sky.SunDirection).Vec4(0),
		}}
	}
	return source{capture: capture{Source: fromFlatColor, Horizon: list.ClearColor.Vec4(0)}}
}

// environment turns the surroundings into a cube that has a mip level for each roughness.
// The work has one phase for each level, and phase 0 also captures the source.
type environment struct {
	view        *render.View
	panorama    *graph.Image
	radiance    *graph.Image // radiance is the source on a cube, with ordinary mip levels.
	prefiltered *graph.Image

	on, started bool
	source      source
	reloads     uint64 // The shaders had been reloaded this many times when the cubes were made.
	from, to    uint32 // This frame does each phase for which from <= phase < to.
}

// addEnvironment adds the cubes and their passes to a view.
func addEnvironment(v *render.View) *environment {
	cube := func(name string) *graph.Image {
		return v.Graph.Image(gpu.ImageDesc{Name: name, Format: render.ColorFormat, Extent: square(cubeSize), MipLevels: cubeLevels, Cube: true})
	}
	e := &environment{view: v, radiance: cube("radiance"), prefiltered: cube("prefiltered")}
	e.addPanoramaPasses()
	e.addCapturePasses()
	e.addPrefilterPasses()
	return e
}

// schedule chooses this frame's phases. A source that changes gradually gets one phase a frame, so no frame is slow.
// The first source, and a different picture or kind of source, get all the phases at once, so that no frame shows a mixture.
func (e *environment) schedule(on bool, wanted source) {
	e.on, e.from = on, e.to
	if reloads := e.view.Device.ShaderReloads(); reloads != e.reloads { // An edited shader may give other cubes.
		e.reloads, e.started = reloads, false
	}
	switch {
	case !on:
		e.started = false
	case !e.started || wanted.panorama != e.source.panorama || wanted.capture.Source != e.source.capture.Source:
		e.source, e.from, e.to, e.started = wanted, 0, cubeLevels, true
	case e.to < cubeLevels:
		e.to++
	case wanted != e.source:
		e.source, e.from, e.to = wanted, 0, 1
	}
}

// during returns the condition of a pass that belongs to a phase.
func (e *environment) during(phase uint32) func() bool {
	return func() bool { return e.from <= phase && phase < e.to }
}

// addPanoramaPasses adds a pass that uploads a new panorama, and a pass that shows it as the backdrop.
func (e *environment) addPanoramaPasses() {
	v := e.view
	e.panorama = v.Graph.Image(gpu.ImageDesc{Name: "panorama", Format: vk.FormatE5B9G9R9UfloatPack32})
	e.panorama.Fit = func(vk.Extent2D) vk.Extent2D {
		if picture := e.source.panorama; picture != nil {
			return vk.Extent2D{Width: uint32(picture.Width), Height: uint32(picture.Height)}
		}
		return square(1)
	}
	var uploaded *hdr.Image
	upload := v.AddPass(render.StageUpload, "upload panorama", e.panorama.CopiedTo().Discard())
	upload.When = func() bool { return e.source.panorama != uploaded }
	upload.Record = func(frame *gpu.Frame) error {
		if uploaded = e.source.panorama; uploaded == nil {
			return nil
		}
		return e.panorama.Update(frame.Cmd, gpu.SliceBytes(uploaded.Texels))
	}

	backdrop := v.AddCompute(render.StageSky, "backdrop", shaders.File("backdrop.comp"), v.ReadGBuffer(e.readPanorama(), v.Color.Stored(render.OutputBinding))...)
	backdrop.When = func() bool { return e.on && e.source.panorama != nil && !v.List.Camera.Orthographic() }
	backdrop.Record = func(frame *gpu.Frame) error {
		backdrop.Cover(frame, nil, v.Size)
		return nil
	}
}

// readPanorama returns the use that panorama.glsl makes. Longitude wraps round, and latitude does not.
func (e *environment) readPanorama() graph.Use {
	return e.panorama.Sampled(render.SourceBinding, gpu.SamplerDesc{NoMipmaps: true, WrapV: vk.SamplerAddressModeClampToEdge})
}

// addCapturePasses adds the passes that fill the radiance cube and its mip levels.
func (e *environment) addCapturePasses() {
	e.addCubePass("environment capture", "capture.comp", 0, e.readPanorama(), e.radiance, 0, gpu.Bytes(&e.source.capture))
	for level := uint32(1); level < cubeLevels; level++ {
		larger := e.radiance.Sampled(render.SourceBinding, render.Bilinear()).Level(level - 1)
		e.addCubePass("environment capture", "downsample.comp", 0, larger, e.radiance, level, nil)
	}
}

// addPrefilterPasses adds a pass for each level of the prefiltered cube.
func (e *environment) addPrefilterPasses() {
	for level := range uint32(cubeLevels) {
		radiance := e.radiance.Sampled(render.SourceBinding, trilinear())
		e.addCubePass("environment filter", "prefilter.comp", level, radiance, e.prefiltered, level, gpu.Bytes(&level))
	}
}

// addCubePass adds a pass to a phase. It runs a shader for each texel of one level of a cube.
func (e *environment) addCubePass(name, file string, phase uint32, input graph.Use, cube *graph.Image, level uint32, constants []byte) {
	pass := e.view.AddCompute(render.StageUpload, name, shaders.File(file), input, cube.Stored(render.OutputBinding).Level(level).Discard())
	pass.When = e.during(phase)
	pass.Record = func(frame *gpu.Frame) error {
		groups := uint32(cubeSize) >> level / render.TileSize
		pass.Dispatch(frame, constants, groups, groups, cubeFaces)
		return nil
	}
}

// trilinear returns a sampler that blends between texels, and between mip levels.
func trilinear() gpu.SamplerDesc { return gpu.SamplerDesc{} }
