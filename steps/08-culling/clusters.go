package main

import "github.com/cairn/cairn/common/gpu"

// These must equal the constants in clusters.glsl. The light lists of all the clusters take 6 MiB.
const (
	clustersWide, clustersHigh, clustersDeep = 32, 16, 24
	clusterBytes                             = 4 * (1 + 127) // A cluster holds a count and up to 127 light indices.
)

// addClusterPass divides the camera's frustum into clusters, and lists the lights that reach each cluster.
func (r *Renderer) addClusterPass() error {
	r.clusters.Reserve(clustersWide * clustersHigh * clustersDeep * clusterBytes)
	pass, err := r.addCompute("clusters", shaders.File("clusters.comp"), r.lights.Read(lightBinding), r.clusters.Stored(clusterBinding))
	if err != nil {
		return err
	}
	pass.When = func() bool { return r.list.Lights.uniform.Clustered != 0 }
	pass.Record = func(frame *gpu.Frame) error {
		pass.Dispatch(frame, gpu.Bytes(&r.list.Lights.uniform.LocalCount), clustersWide/tileSize, clustersHigh/tileSize, clustersDeep)
		return nil
	}
	return nil
}
