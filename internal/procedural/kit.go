package procedural

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/particle"
)

// WriteIslands writes the files of common/islands into a folder. Their textures are the courtyard's.
func WriteIslands(folder string) (err error) {
	files := map[string][]byte{
		"day.wav":    dayTune.play(),
		"night.wav":  nightTune.play(),
		"step.wav":   record(0.12, 0.3, footstep),
		"hop.wav":    record(0.2, 0.25, glide(260, 520, 0.06)),
		"spring.wav": record(0.5, 0.4, glide(160, 900, 0.2)),
		"tick.wav":   record(0.08, 0.2, func(t float64) float64 { return tone(t, 880) * decay(t, 0.015) }),
		"grind.wav":  record(0.9, 0.6, grind),
	}
	for name, effect := range islandEffects() {
		if files[name], err = effect.Encode(name); err != nil {
			return err
		}
	}
	for name, m := range map[string]mesh{
		"island": island(26, 7, 9, 4, 4000), "islet": island(11, 2, 3.2, 0, 4050),
		"flowers": flowers(), "blossom_tree": blossomTree(), "stepping_stones": steppingStones(),
		"terrace": terrace(), "raft": raft(), "door": door(), "boardwalk": boardwalk(), "disc": disc(), "gem": gem(),
	} {
		files[name+".obj"], files[name+".mtl"] = encodeOBJ(name, m), encodeMTL(m)
	}
	return save(folder, files)
}

// footstep is a soft thud and a scuff.
func footstep(t float64) float64 {
	return tone(t, 110)*decay(t, 0.02) + 0.5*hiss(t, 1400, 11)*decay(t, 0.025)
}

// glide is a note that rises from one frequency towards another as it dies away. Its phase is the integral of its frequency.
func glide(from, to, seconds float64) func(float64) float64 {
	return func(t float64) float64 {
		return tone(to*t-(to-from)*seconds*(1-math.Exp(-t/seconds)), 1) * decay(t, seconds)
	}
}

// grind is stone that is dragged over stone, after the knock of a latch.
func grind(t float64) float64 {
	return 0.4*knock(t) + (hiss(t, 120, 12)+0.3*hiss(t, 700, 13))*(1+0.4*hiss(t, 14, 14))*ramp(0, 0.1, t)*ramp(0.9, 0.5, t)
}

func islandEffects() map[string]particle.Effect {
	return map[string]particle.Effect{
		"cloud.effect": {
			Rate: 0.4, Burst: 1, Warm: true, Extent: mgl32.Vec3{15, 2, 10}, Life: mgl32.Vec2{40, 50}, Velocity: mgl32.Vec3{0.15, 0, 0}, Spread: 0.03,
			Size: particleSizes{12, 16, 18, 18}, Color: particleColors{{1, 1, 1, 0}, {1, 1, 1, 0.9}, {1, 1, 1, 0.9}, {1, 1, 1, 0}},
			Texture: puffFile, Softness: 4,
		},
		"fireflies.effect": {
			Rate: 8, Burst: 1, Warm: true, Shape: particle.Box, Extent: mgl32.Vec3{7, 1.2, 7}, Life: mgl32.Vec2{3, 6}, Spread: 0.35,
			Size: particleSizes{0.05, 0.1, 0.1, 0.05}, Color: particleColors{{4, 6, 1, 0}, {4, 6, 1, 1}, {5, 5, 0.6, 1}, {5, 4, 0.4, 0}},
			Texture: sparkFile, Additive: true, Softness: 0.05,
		},
		"beacon.effect": {
			Rate: 50, Burst: 1, Warm: true, Shape: particle.Ring, Extent: mgl32.Vec3{0.5, 0, 0.5}, Life: mgl32.Vec2{3, 6},
			Velocity: mgl32.Vec3{0, 3.5, 0}, Spread: 0.15,
			Size: particleSizes{0.15, 0.5, 0.6, 0.4}, Color: particleColors{{1, 5, 7, 0.6}, {0.6, 3, 6, 0.6}, {0.5, 2, 6, 0.4}, {0.5, 1, 6, 0}},
			Texture: sparkFile, Additive: true, Softness: 0.05,
		},
		"scuff.effect": {
			Burst: 3, Extent: mgl32.Vec3{0.08, 0.02, 0.08}, Life: mgl32.Vec2{0.3, 0.6}, Velocity: mgl32.Vec3{0, 0.5, 0}, Spread: 0.5, Drag: 3,
			Size: particleSizes{0.12, 0.25, 0.33, 0.4}, Color: particleColors{{0.9, 0.8, 0.66, 0.35}, {0.9, 0.8, 0.66, 0.25}, {0.9, 0.8, 0.66, 0.1}, {0.9, 0.8, 0.66, 0}},
			Texture: puffFile, Softness: 0.1,
		},
	}
}
