package courtyard_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/geom"
)

func withRole(role courtyard.Role) []courtyard.Placement {
	var found []courtyard.Placement
	for _, placement := range courtyard.Placements() {
		if placement.Role == role {
			found = append(found, placement)
		}
	}
	return found
}

// eachTriangle visits the triangles of a placement, in world space.
func eachTriangle(t *testing.T, placement courtyard.Placement, visit func(a, b, c mgl32.Vec3)) {
	t.Helper()
	matrix := placement.Transform.Matrix()
	for _, mesh := range load(t)[placement.Model].Meshes {
		at := func(i int) mgl32.Vec3 {
			return mgl32.TransformCoordinate(mesh.Vertices[mesh.Indices[i]].Position, matrix)
		}
		for i := 0; i < len(mesh.Indices); i += 3 {
			visit(at(i), at(i+1), at(i+2))
		}
	}
}

// firstHit returns the nearest placement whose front a ray meets, by the
// Möller-Trumbore test, and the distance to it. The name is empty if none.
func firstHit(t *testing.T, among []courtyard.Placement, from, direction mgl32.Vec3) (hit courtyard.Placement, distance float32) {
	t.Helper()
	distance = math.MaxFloat32
	for _, placement := range among {
		eachTriangle(t, placement, func(a, b, c mgl32.Vec3) {
			ab, ac, offset := b.Sub(a), c.Sub(a), from.Sub(a)
			p, q := direction.Cross(ac), offset.Cross(ab)
			det := ab.Dot(p)
			u, v, along := offset.Dot(p)/det, direction.Dot(q)/det, ac.Dot(q)/det
			if det > 0 && u >= 0 && v >= 0 && u+v <= 1 && along > 0 && along < distance {
				hit, distance = placement, along
			}
		})
	}
	return hit, distance
}

func TestPlacementsAreWellFormed(t *testing.T) {
	placements := courtyard.Placements()
	assert.Equal(t, placements, courtyard.Placements())

	names, stretched := map[string]bool{}, false
	for _, p := range placements {
		assert.False(t, names[p.Name], "%s is used twice", p.Name)
		names[p.Name] = true
		assert.Contains(t, load(t), p.Model, p.Name)
		assert.InDelta(t, 1, p.Transform.Rotation.Len(), 1e-5, p.Name)
		scale := p.Transform.Scale
		assert.Positive(t, min(scale.X(), scale.Y(), scale.Z()), p.Name)
		stretched = stretched || scale.X() != scale.Y()
	}
	assert.True(t, stretched, "the scene should show up wrong normals under non-uniform scale")
}

func TestCapstoneRestsOnTheCairn(t *testing.T) {
	capstones := withRole(courtyard.Capstone)
	require.Len(t, capstones, 1)
	above := capstones[0].Transform.Position.Add(geom.Up())
	_, distance := firstHit(t, withRole(courtyard.Cairn), above, geom.Up().Mul(-1))
	assert.InDelta(t, 1, distance, 0.03)
}

func TestStageIsClearAndOnTheDais(t *testing.T) {
	stage := courtyard.Stage()
	for _, x := range []float32{stage.Min.X(), 0.1, stage.Max.X()} {
		for _, z := range []float32{stage.Min.Z(), 0.2, stage.Max.Z()} {
			hit, distance := firstHit(t, withRole(courtyard.Scenery), mgl32.Vec3{x, stage.Max.Y(), z}, geom.Up().Mul(-1))
			assert.Equal(t, "Dais", hit.Name)
			assert.InDelta(t, stage.Size().Y(), distance, 0.035, "at %v, %v", x, z)
		}
	}
}

func TestEachLanternHoldsItsFlame(t *testing.T) {
	lanterns, flames := withRole(courtyard.Lantern), courtyard.Flames()
	require.Len(t, flames, len(lanterns))
	require.GreaterOrEqual(t, len(flames), 6)
	for i, flame := range flames {
		side := mgl32.Vec3{0.5, 0, 0.1}
		hit, distance := firstHit(t, lanterns, flame.Add(side), side.Mul(-1))
		assert.Equal(t, lanterns[i].Name, hit.Name)
		assert.InDelta(t, 0.65, distance, 0.1, "a pane should be just short of the flame")
	}
}

func TestSunReachesTheCairn(t *testing.T) {
	sun := courtyard.SunDirection()
	assert.InDelta(t, 1, sun.Len(), 1e-5)
	for _, height := range []float32{1.5, 2.3, 3} {
		hit, _ := firstHit(t, courtyard.Placements(), mgl32.Vec3{0, height, 0}.Add(sun.Mul(100)), sun.Mul(-1))
		assert.Equal(t, "Cairn", hit.Name, "at a height of %v", height)
	}
}

func TestStartCameraSeesTheCairnAndTheFarEndOfThePath(t *testing.T) {
	eye, yaw, _ := courtyard.StartCamera()
	forward := mgl32.Vec3{geom.Sin(mgl32.DegToRad(yaw)), 0, -geom.Cos(mgl32.DegToRad(yaw))}
	var farthest mgl32.Vec3
	for _, placement := range withRole(courtyard.Scenery) {
		if placement.Transform.Position.Len() > farthest.Len() {
			farthest = placement.Transform.Position
		}
	}
	assert.Greater(t, farthest.Len(), float32(150))

	for model, target := range map[string]mgl32.Vec3{
		"cairn.obj":          courtyard.Stage().Center(),
		"standing_stone.obj": farthest.Add(geom.Up()),
	} {
		direction := target.Sub(eye).Normalize()
		assert.Greater(t, direction.Dot(forward), geom.Cos(mgl32.DegToRad(20)), model)
		hit, _ := firstHit(t, courtyard.Placements(), eye, direction)
		assert.Equal(t, model, hit.Model)
	}
}

func TestHillsHideTheEdgeOfTheGround(t *testing.T) {
	eye, _, _ := courtyard.StartCamera()
	for degrees := float32(0); degrees < 360; degrees += 5 {
		angle := mgl32.DegToRad(degrees)
		hit, _ := firstHit(t, withRole(courtyard.Landscape), eye, mgl32.Vec3{geom.Sin(angle), 0.005, geom.Cos(angle)})
		assert.NotEmpty(t, hit.Name, "the horizon shows at %v degrees", degrees)
	}
}
