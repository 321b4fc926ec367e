package edit

import "slices"

// The names that some step of the course saves. A program that has not registered one keeps it
// without a warning, since the scene comes from another step. Tests hold these lists to the steps.
var (
	courseComponents = []string{
		"animation_events", "animator", "camera", "character", "checkpoint", "collider", "directional_light", "door", "emitter", "gem", "goal",
		"joint", "layer", "look", "model", "monitor", "node", "orbit", "platform", "player_start", "point_light", "prefab", "returning",
		"rigid_body", "rock", "sign", "sound", "spin", "spot_light", "spring", "target", "trigger",
	}
	courseSettings = []string{"backdrop", "bloom", "chapter", "detail", "environment", "fog", "fxaa", "gi", "lamps", "shadows", "ssao", "tonemap", "view", "voxels"}

	// These fields come in a later step than their component does.
	laterFields = []string{
		"look.casts_shadow", "model.casts_shadow", "directional_light.casts_shadow", "point_light.casts_shadow", "spot_light.casts_shadow",
	}
)

// knownNames returns the names of what a program has registered, followed by the course's.
func knownNames[T interface{ Name() string }](registered []T, course []string) []string {
	names := make([]string, len(registered))
	for i, r := range registered {
		names[i] = r.Name()
	}
	return slices.Concat(names, course)
}
