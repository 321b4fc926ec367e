package courtyard

import "github.com/go-gl/mathgl/mgl32"

// The pilgrim is a rigged figure in [Files], who stands on the origin and faces +Z.
// It has 22 joints and one mesh, and the clips walk, idle and wave.
const (
	Pilgrim        = "pilgrim.glb"
	PilgrimPace    = 0.7 // metres a second: carried forward so fast while it walks, its feet do not slide
	PilgrimRunPace = 3.0 // the same for its clip "run"
)

// Actor is a placement that plays a clip.
type Actor struct {
	Placement
	Clip    string
	Turning float32 // radians a second at which it is to be carried round the Y axis
}

// Pilgrims returns the court's visitors, for a program that can animate them. They are not among the [Placements].
func Pilgrims() []Actor {
	const path = 4.7 // metres: the radius of a clear way round the dais, outside its lanterns
	var l layout
	l.add("Walking pilgrim", Pilgrim, Scenery, spot{path * 0.96, 0, path * 0.28, -16.3}).Tint = mgl32.Vec4{0.3, 0.55, 0.9, 1}
	l.add("Waving pilgrim", Pilgrim, Scenery, spot{-0.6, daisHeight, 2.15, 40}).Tint = mgl32.Vec4{1, 0.62, 0.2, 1}
	return []Actor{{l.placements[0], "walk", -PilgrimPace / path}, {l.placements[1], "wave", 0}}
}
