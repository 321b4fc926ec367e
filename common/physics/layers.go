package physics

// #include "shim.h"
import "C"

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/cairn/cairn/common/entity"
)

const (
	defaultLayer = 1 // This is the bit of the layer "default".
	allLayers    = math.MaxUint64
	maxLayers    = 64
)

// Layers is a set of collision layers, with a bit for each. [World.Layer] and [World.Mask] make one from names.
type Layers uint64

// layers gives each name a bit when it is first used.
type layers struct {
	names []string
	masks map[string]Layers // Each mask is parsed once.
}

// Layer returns the layer of some name. The empty name means "default". A world can have 64 names.
func (w *World) Layer(name string) (Layers, error) {
	l := &w.layers
	if name = strings.TrimSpace(name); name == "" || name == "default" {
		return defaultLayer, nil
	}
	index := slices.Index(l.names, name)
	switch {
	case index >= 0:
	case strings.Contains(name, ",") || name[0] == '-':
		return 0, fmt.Errorf("%q cannot name a layer, because it has a comma or begins with a minus", name)
	case len(l.names) == maxLayers-1:
		return 0, fmt.Errorf("%q is one layer too many: there can be %d", name, maxLayers)
	default:
		index, l.names = len(l.names), append(l.names, name)
	}
	return defaultLayer << (index + 1), nil
}

// Mask returns the layers that a text lists, as in "player, crate". A minus leaves a layer
// out, so "-ghost" is every layer but that one. The empty text is every layer.
func (w *World) Mask(text string) (Layers, error) {
	if mask, ok := w.layers.masks[text]; ok {
		return mask, nil
	}
	var with, without Layers
	for word := range strings.SplitSeq(text, ",") {
		name, minus := strings.CutPrefix(strings.TrimSpace(word), "-")
		layer, err := w.Layer(name)
		switch {
		case err != nil:
			return 0, err
		case name == "":
		case minus:
			without |= layer
		default:
			with |= layer
		}
	}
	if with == 0 {
		with = allLayers
	}
	if w.layers.masks == nil {
		w.layers.masks = map[string]Layers{}
	}
	w.layers.masks[text] = with &^ without
	return with &^ without, nil
}

// Filter says what a body collides with. Two bodies collide if each one's layer is in the other's mask, unless they are in one group.
// The zero value is the layer "default", which collides with everything.
type Filter struct {
	Layer    Layers
	Excluded Layers    // These layers are not in the mask.
	Group    entity.ID // None is no group.
}

// SetFilter changes what the body collides with, at once. It costs nothing if the filter is the same.
func (b *Body) SetFilter(f Filter) {
	if f.Layer == 0 {
		f.Layer = defaultLayer
	}
	if filter := (C.PhFilter{layer: C.uint64_t(f.Layer), mask: C.uint64_t(^f.Excluded), group: C.uint64_t(f.Group)}); b.alive() && filter != b.filter {
		b.filter = filter
		C.phFilter(b.world.c, b.c, filter)
	}
}
