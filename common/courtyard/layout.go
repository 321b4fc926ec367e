package courtyard

import (
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// layout collects placements, and numbers those that share a name.
type layout struct {
	placements []Placement
	counts     map[string]int
}

// spot is where something stands, in metres, and its turn about Y in degrees.
type spot struct{ x, y, z, turn float32 }

// add places a model. The result is for adjusting it, until the next add.
func (l *layout) add(name, model string, role Role, at spot) *Placement {
	transform := geom.At(mgl32.Vec3{at.x, at.y, at.z})
	transform.Rotation = mgl32.QuatRotate(mgl32.DegToRad(at.turn), geom.Up())
	l.placements = append(l.placements, Placement{
		Name: name, Model: model, Role: role, Transform: transform, Tint: mgl32.Vec4{1, 1, 1, 1},
	})
	return &l.placements[len(l.placements)-1]
}

// addCopy is add for one of many, named after its model: "Column 3".
func (l *layout) addCopy(model string, role Role, at spot) *Placement {
	if l.counts == nil {
		l.counts = map[string]int{}
	}
	l.counts[model]++
	noun := strings.ReplaceAll(strings.TrimSuffix(model, ".obj"), "_", " ")
	return l.add(fmt.Sprintf("%s%s %d", strings.ToUpper(noun[:1]), noun[1:], l.counts[model]), model, role, at)
}

func (p *Placement) scale(x, y, z float32) *Placement {
	p.Transform.Scale = mgl32.Vec3{x, y, z}
	return p
}

// lean tips the placement about its own Z axis.
func (p *Placement) lean(degrees float32) *Placement {
	p.Transform.Rotation = p.Transform.Rotation.Mul(mgl32.QuatRotate(mgl32.DegToRad(degrees), mgl32.Vec3{0, 0, 1}))
	return p
}

// fade darkens each copy differently, by at most the given fraction, so that
// neighbours do not look stamped from one mould.
func (p *Placement) fade(index int, most float32) *Placement {
	level := 1 - most*scatter(index)
	p.Tint = mgl32.Vec4{level * (1 - most/2*scatter(index+50)), level, level, 1}
	return p
}

// scatter returns a number from 0 to 1 that jumps about as index counts up.
func scatter(index int) float32 {
	const period = 101
	return float32((index*index*17+index*62+29)%period) / period
}
