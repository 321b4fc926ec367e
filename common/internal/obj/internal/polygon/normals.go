package polygon

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// Group is a smoothing group. Faces of one positive group share their normal
// wherever they share a position.
type Group int32

const (
	// Flat faces share no normals.
	Flat Group = 0
	// ByAngle faces share a normal if they meet at less than 40 degrees, so
	// that a scan comes out smooth and a box keeps its edges.
	ByAngle Group = -1
)

const (
	creaseCosine = 0.766 // of 40 degrees

	// maxSearch bounds the normals compared at one position, which keeps time
	// linear when thousands of groups meet there.
	maxSearch = 64
	none      = -1
)

// Smoother works out normals as faces are added to it.
type Smoother struct {
	positions []mgl32.Vec3
	newest    []int32 // for each position, the head of its list in shares
	shares    []share
}

// share is one normal in the making.
type share struct {
	sum   mgl32.Vec3
	first mgl32.Vec3 // the normal of the face that began it
	group Group
	older int32 // the next share at the same position
}

// NewSmoother returns a Smoother for faces that index positions.
func NewSmoother(positions []mgl32.Vec3) *Smoother {
	newest := make([]int32, len(positions))
	for i := range newest {
		newest[i] = none
	}
	return &Smoother{positions: positions, newest: newest, shares: make([]share, 0, len(positions))}
}

// Add takes in a face, and appends to ids the place in [Smoother.Normals] of
// the normal of each corner.
func (s *Smoother) Add(ids, face []int32, group Group) []int32 {
	var normal mgl32.Vec3
	if area := areaVector(s.positions, face); area.Len() > 0 {
		area = area.Normalize()
		normal = mgl32.Vec3{float32(area[0]), float32(area[1]), float32(area[2])}
	}
	if group == Flat {
		s.shares = append(s.shares, share{first: normal})
		for range face {
			ids = append(ids, int32(len(s.shares)-1))
		}
		return ids
	}
	for i, position := range face {
		// Weighting by the corner's angle makes the result the same however a
		// surface was cut into faces (Thürmer and Wüthrich, 1998).
		back := edge(s.positions[position], s.positions[face[(i+len(face)-1)%len(face)]])
		ahead := edge(s.positions[position], s.positions[face[(i+1)%len(face)]])
		angle := math.Atan2(back.Cross(ahead).Len(), back.Dot(ahead))

		id := s.shareAt(position, normal, group)
		s.shares[id].sum = s.shares[id].sum.Add(normal.Mul(float32(angle)))
		ids = append(ids, id)
	}
	return ids
}

// shareAt returns the share that a face joins at a position, which may be new.
func (s *Smoother) shareAt(position int32, normal mgl32.Vec3, group Group) int32 {
	id := s.newest[position]
	for tries := 0; id != none && tries < maxSearch; tries++ {
		other := &s.shares[id]
		if other.group == group && (group != ByAngle || other.first.Dot(normal) > creaseCosine || normal == mgl32.Vec3{}) {
			return id
		}
		id = other.older
	}
	s.shares = append(s.shares, share{first: normal, group: group, older: s.newest[position]})
	s.newest[position] = int32(len(s.shares) - 1)
	return s.newest[position]
}

// Normals returns the normals of the faces added so far. All have unit length,
// also where faces cancel out or have no area.
func (s *Smoother) Normals() []mgl32.Vec3 {
	const cancelled = 1e-5 // a sum shorter than this is only rounding
	normals := make([]mgl32.Vec3, len(s.shares))
	for i, share := range s.shares {
		switch {
		case share.sum.Len() > cancelled:
			normals[i] = geom.Normalize(share.sum)
		case share.first != mgl32.Vec3{}:
			normals[i] = share.first
		default:
			normals[i] = geom.Up()
		}
	}
	return normals
}
