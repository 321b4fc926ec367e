package stress

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

const objectsPerBlock = 100

// Sizes of the building models that the layout depends on, in metres. Each comes
// with its block's pavement, and with the markings of the streets beside it.
const (
	wallDistance = 6 // from the middle of the block
	kerbHeight   = 0.12
)

// building is a model that is stretched to any height in a range, in metres.
type building struct {
	name                      string
	height, shortest, tallest float32
}

var buildings = [...]building{
	{"townhouse", 12, 10, 15},
	{"tenement", 20, 16, 25},
	{"offices", 32, 26, 40},
	{"tower", 50, 42, 60},
}

var wallColors = [...]mgl32.Vec3{{1, 1, 1}, {1, 0.82, 0.62}, {0.9, 0.6, 0.52}, {0.62, 0.78, 1}, {0.75, 0.85, 0.8}}

// prop is a model of one material that stands on the pavement.
type prop struct {
	symbol         byte // in the rows below
	name, material string
	scale          mgl32.Vec3
	lift           float32 // from its base to its origin, as a share of its height scale
	variety        float32 // the share by which a copy may be smaller
	color          mgl32.Vec3
}

var props = [...]prop{
	{'x', "cube", "plain", mgl32.Vec3{0.8, 1.1, 0.55}, 0.5, 0.45, mgl32.Vec3{0.2, 0.26, 0.27}},
	{'i', "bollard", "iron", white, 0, 0, white},
	{'u', "bin", "iron", white, 0, 0, white},
	{'h', "bench", "plain", white, 0, 0, white},
	{'c', "crate", "planks", mgl32.Vec3{0.9, 0.9, 0.9}, 0, 0.4, white},
	{'L', "street_lamp", "iron", white, 0, 0, white},
	{'p', "planter", "foliage", white, 0, 0.2, white},
	{'A', "cypress", "foliage", mgl32.Vec3{0.5, 0.42, 0.5}, 0, 0.25, white},
	{'T', "street_tree", "foliage", white, 0, 0.25, white},
}

// rows say what stands along each side of a block. The gap is for the front door.
var rows = [...]struct {
	distance float32 // metres from the middle of the block
	sides    [4]string
}{
	{wallDistance + 0.75, [4]string{"pxchA Ahuxx", "pxxchphxcxu", "pcxhAxAhxxu", "pxxchphxcxx"}},
	{blockWidth/2 - 0.55, [4]string{"iiiTiiiLuiiTii", "iiiTiiiLuiiTii", "iiiTiiiLuiiTii", "iiiTiiiLuiiTii"}},
}

// The city's kinds are the props, the buildings, and the ground.
const (
	firstBuilding = len(props)
	groundKind    = firstBuilding + len(buildings)
)

func cityKinds() []Kind {
	var kinds []Kind
	add := func(name, material string) {
		kinds = append(kinds, Kind{Part{name + ".obj", name + "/" + material}, Part{name + ".obj", material}, true})
	}
	for _, p := range props {
		add(p.name, p.material)
	}
	for _, b := range buildings {
		add(b.name, "limestone")
	}
	return append(kinds, Kind{Mesh: cubeMesh, Material: Part{"finishes.obj", "asphalt"}})
}

// spot is a prop's place in a block.
type spot struct {
	kind     int
	position mgl32.Vec3
	rotation mgl32.Quat // its +Z faces the street
}

var spots = layOutRows()

func layOutRows() (found []spot) {
	for _, row := range rows {
		for side, symbols := range row.sides {
			outwards := mgl32.QuatRotate(math.Pi/2*float32(side+2), geom.Up())
			for i := range len(symbols) {
				along := row.distance * (2*float32(i)/float32(len(symbols)) - 1)
				for kind, p := range props {
					if p.symbol == symbols[i] {
						found = append(found, spot{kind, onSide(side, along, row.distance), outwards})
					}
				}
			}
		}
	}
	return found
}

// fillBlock makes a building and then its props.
func fillBlock(block *[objectsPerBlock]Object, middle mgl32.Vec3, d *dice) {
	choice := int(d.roll() * float32(len(buildings)))
	b, at := buildings[choice], geom.At(middle)
	stretch := d.between(b.shortest, b.tallest) / b.height
	at.Scale[1] = stretch
	block[0] = Object{firstBuilding + choice, at, d.shade(wallColors[int(d.roll()*float32(len(wallColors)))], 0.2), Act{}}

	for i, s := range spots {
		p := &props[s.kind]
		scale := p.scale.Mul(1 - p.variety*d.roll())
		position := middle.Add(s.position)
		position[1] = kerbHeight*stretch + p.lift*scale.Y()
		block[1+i] = Object{s.kind, geom.Transform{Position: position, Rotation: s.rotation, Scale: scale}, d.shade(p.color, 0.3), Act{}}
	}
}
