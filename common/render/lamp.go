package render

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"
)

// LightKind says which of the three types a light is.
type LightKind uint8

// The kinds of light.
const (
	Directional LightKind = iota
	Point
	Spot
)

// LampID identifies a light from frame to frame. One owner may have a light of each kind.
type LampID struct {
	Owner uint64 // In the engine, this is the light's entity.
	Kind  LightKind
}

// Lamp is a light that casts shadows and is not the sun. Its shadow is left to the feature that fills [SlotLampShadow].
type Lamp struct {
	LampID
	Position, Direction mgl32.Vec3
	Range               float32 // metres; 0 for a directional light
	CosOuterCone        float32 // This is -1 or less if the light has no cone.
	Brightness          float32 // the brightest channel of its colour, times its intensity

	shadow *float32
}

// SetShadow gives the number, from 1 up, that the slot's functions get for this light in this frame.
func (l *Lamp) SetShadow(number int) { *l.shadow = float32(number) }

// lampEntry says where a light that casts shadows is, among the directional or the local lights.
type lampEntry struct {
	LampID
	index uint32
}

func (s *LightList) addLamp(id LampID, index uint32, noShadow bool) {
	if !noShadow {
		s.lamps = append(s.lamps, lampEntry{id, index})
	}
}

// castsShadow reports whether the sun does.
func (s *LightList) castsShadow(sun Sun) bool {
	for _, entry := range s.lamps {
		if entry.Kind == Directional && entry.index == sun.index {
			return true
		}
	}
	return false
}

// Lamps yields the lamps whose range touches the camera's frustum. Call it from [View.OnPrepare].
func (s *LightList) Lamps() iter.Seq[Lamp] {
	return func(yield func(Lamp) bool) {
		sun, _ := s.Sun()
		for _, entry := range s.lamps {
			if (entry.Kind != Directional || entry.index != sun.index) && !yield(s.lamp(entry)) {
				return
			}
		}
	}
}

func (s *LightList) lamp(entry lampEntry) Lamp {
	brightness := func(color *mgl32.Vec4) float32 { return max(color[0], color[1], color[2]) * color[3] }
	if entry.Kind == Directional {
		l := &s.uniform.Directional[entry.index]
		return Lamp{entry.LampID, mgl32.Vec3{}, l.Direction.Vec3(), 0, -1, brightness(&l.Color), &l.Direction[3]}
	}
	l := &s.local[entry.index]
	return Lamp{entry.LampID, l.Position.Vec3(), l.Direction.Vec3(), l.Position[3], l.Attenuation[3], brightness(&l.Color), &l.Direction[3]}
}
