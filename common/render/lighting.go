package render

import (
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
)

// These must equal the constants in clusters.glsl. The light lists of all the clusters take 6 MiB.
const (
	clustersWide, clustersHigh, clustersDeep = 32, 16, 24
	clusterBytes                             = 4 * (1 + 127) // A cluster holds a count and up to 127 light indices.
)

// addClusterPass divides the camera's frustum into clusters, and lists the lights that reach each cluster.
func (v *View) addClusterPass() {
	lights := &v.List.Lights.uniform
	v.clusters.Reserve(clustersWide * clustersHigh * clustersDeep * clusterBytes)
	pass := v.AddCompute(StageBeforeLighting, "clusters", GLSL.File("clusters.comp"), v.lights.Read(lightBinding), v.clusters.Stored(clusterBinding))
	pass.When = func() bool { return lights.Clustered != 0 }
	pass.Record = func(frame *gpu.Frame) error {
		pass.Dispatch(frame, gpu.Bytes(&lights.LocalCount), clustersWide/TileSize, clustersHigh/TileSize, clustersDeep)
		return nil
	}
}

// ReadLights returns the uses that lights.glsl and sunlight.glsl make, followed by more.
func (v *View) ReadLights(more ...graph.Use) []graph.Use {
	shadowMap := v.ShadowMap.Sampled(shadowMapBinding, gpu.SamplerDesc{Compare: true, NoMipmaps: true})
	return append([]graph.Use{shadowMap, v.lights.Read(lightBinding), v.clusters.Read(clusterBinding)}, more...)
}

// addLightingPass lights each pixel of the G-buffer once, however many objects were drawn over it.
func (v *View) addLightingPass() {
	pass := v.AddCompute(StageLighting, "lighting", GLSL.File("lighting.comp"), v.ReadGBuffer(v.ReadLights(v.Color.Stored(OutputBinding).Discard())...)...)
	pass.Record = func(frame *gpu.Frame) error {
		pass.Cover(frame, gpu.Bytes(&v.List.ClearColor), v.Size)
		return nil
	}
}
