// Package courtyard is the place that every lesson shows: a paved court with a
// cairn on a dais, and a path of standing stones that leads away to the hills.
//
// It is data only: models, pictures, sounds and effects, and where to put them. Units are
// metres, Y is up, the floor is at y = 0, and the gateway lies towards -Z.
package courtyard

import (
	"embed"
	"io/fs"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

//go:generate go run ../../internal/cmd/assetgen files

//go:embed files
var embedded embed.FS

// Files returns a flat folder of the models, with their materials and textures.
// Besides the scenery it holds cube.obj, a white unit cube, and orb.obj, a white
// sphere of radius 1, both centred on the origin. The origin of crate.obj is the
// middle of its base. The models of package stress are here too, and what a game adds:
// sounds, particle effects, and pebble.obj, a stone that about fills a unit cube.
func Files() fs.FS {
	files, _ := fs.Sub(embedded, "files") // fails only for a malformed name
	return files
}

// Role says what a placement is for, so that a program can treat some specially.
type Role int

// The roles of placements.
const (
	// Scenery is everything that has no other role.
	Scenery Role = iota
	// Landscape is the ground, the hills and the trees outside the court.
	Landscape
	// Cairn is the centrepiece, which makes way for a model shown on the [Stage].
	Cairn
	// Capstone is the cairn's top stone. Its origin is the point it balances on.
	Capstone
	// Lantern holds one of the [Flames].
	Lantern
	// Loose is a crate or a stone that is there to be knocked over.
	Loose
)

// Placement is one copy of a model, set in the world.
type Placement struct {
	Name      string // unique
	Model     string // the name of an OBJ file in [Files]
	Role      Role
	Transform geom.Transform
	Tint      mgl32.Vec4 // linear; multiplies the diffuse colour
}

// Placements returns everything in the scene, in the same order each time. The
// caller owns the slice.
func Placements() []Placement {
	var l layout
	l.addCenterpiece()
	l.addColonnades()
	l.addWalls()
	l.addLanterns()
	l.addStores()
	l.addShrubs()
	l.addIvy()
	l.addStandingStones()
	l.addLandscape()
	return l.placements
}

// Stage returns the space on the dais that is free once the [Cairn] and its
// [Capstone] are left out.
func Stage() geom.Box {
	const halfWidth, height = 1.75, 3 // metres
	return geom.Box{
		Min: mgl32.Vec3{-halfWidth, daisHeight, -halfWidth},
		Max: mgl32.Vec3{halfWidth, daisHeight + height, halfWidth},
	}
}

// Court returns the space between the walls, up to the height of a door.
func Court() geom.Box {
	const low, high = 0.3, 2.5 // metres
	return geom.Box{Min: mgl32.Vec3{-courtEdge, low, -courtEdge}, Max: mgl32.Vec3{courtEdge, high, courtEdge}}
}

// Flames returns the position of the flame in each [Lantern], in the order of
// [Placements].
func Flames() []mgl32.Vec3 {
	var l layout
	l.addLanterns()
	flames := make([]mgl32.Vec3, len(l.placements))
	for i, lantern := range l.placements {
		flames[i] = mgl32.TransformCoordinate(mgl32.Vec3{0, flameHeight, 0}, lantern.Transform.Matrix())
	}
	return flames
}

// SunDirection returns the unit vector towards the sun, which is low, to the
// left of the start camera and a little behind it.
func SunDirection() mgl32.Vec3 {
	const elevationDegrees, bearingDegrees = 28, -77 // the bearing turns from +Z towards +X
	elevation, bearing := mgl32.DegToRad(elevationDegrees), mgl32.DegToRad(bearingDegrees)
	level := geom.Cos(elevation)
	return mgl32.Vec3{level * geom.Sin(bearing), geom.Sin(elevation), level * geom.Cos(bearing)}
}

// StartCamera returns the view that the scene is composed for, at 16:9 with a
// vertical field of view of 60 degrees. Yaw 0 looks along -Z, positive yaw turns
// towards +X, and positive pitch looks up.
func StartCamera() (position mgl32.Vec3, yawDegrees, pitchDegrees float32) {
	return mgl32.Vec3{3.9, 2.35, 6.6}, -20, -2.5
}
