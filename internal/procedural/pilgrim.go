package procedural

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// The pilgrim's joints, parents first. Each right limb follows its left one.
const (
	hips = iota
	spine
	chest
	neck
	head
	hood
	hoodTip
	scarf
	scarfMiddle
	scarfEnd
	leftArm
	leftForearm
	leftHand
	leftThigh
	leftShin
	leftFoot
	rightArm
	rightForearm
	rightHand
	rightThigh
	rightShin
	rightFoot
	jointCount
)

// The measures of a leg, in metres.
const thighLength, ankleHeight, legHeight = 0.21, 0.08, ankleHeight + 2*thighLength

// side is the left or the right of the body. The pilgrim faces +Z, so its left is +X.
type side struct {
	name   string
	sign   float64
	joints int // to add to a left limb's
}

var sides = [2]side{{"left", 1, 0}, {"right", -1, rightArm - leftArm}}

func pilgrimSkeleton() []joint {
	joints := []joint{
		{"hips", noJoint, vec3{0, 0.52, 0}},
		{"spine", hips, vec3{0, 0.64, 0}},
		{"chest", spine, vec3{0, 0.78, 0}},
		{"neck", chest, vec3{0, 0.9, 0}},
		{"head", neck, vec3{0, 0.98, 0}},
		{"hood", head, vec3{0, 1.17, -0.15}},
		{"hood tip", hood, vec3{0, 1.27, -0.26}},
		{"scarf", chest, vec3{0.07, 0.92, -0.14}},
		{"scarf middle", scarf, vec3{0.1, 0.89, -0.31}},
		{"scarf end", scarfMiddle, vec3{0.12, 0.84, -0.46}},
	}
	for _, s := range sides {
		joints = append(joints,
			joint{s.name + " arm", chest, vec3{s.sign * 0.16, 0.84, 0}},
			joint{s.name + " forearm", leftArm + s.joints, vec3{s.sign * 0.245, 0.69, 0}},
			joint{s.name + " hand", leftForearm + s.joints, vec3{s.sign * 0.3, 0.55, 0}},
			joint{s.name + " thigh", hips, vec3{s.sign * 0.09, legHeight, 0}},
			joint{s.name + " shin", leftThigh + s.joints, vec3{s.sign * 0.09, legHeight - thighLength, 0}},
			joint{s.name + " foot", leftShin + s.joints, vec3{s.sign * 0.09, ankleHeight, 0}})
	}
	return joints
}

// ring is a level circle of a tube, and the joints that hold it.
type ring struct {
	center vec3
	radius float64
	hold   hold
}

func by(joint int) hold { return hold{first: joint} }

func between(first, second int) hold { return hold{first, second, 0.5} }

// tube joins rings, which are listed upwards.
func tube(sides int, rings ...ring) mesh {
	bands := len(rings) - 1
	return grid(sides, bands, func(i, j int) vec3 {
		return rings[j].center.Add(around((float64(i%sides)+0.5)/float64(sides), rings[j].radius, 0))
	}).eachCorner(func(c *corner) { c.hold = rings[int(math.Round(c.uv[1]*float64(bands)))].hold })
}

func (m mesh) heldBy(joint int) mesh { return m.eachCorner(func(c *corner) { c.hold = by(joint) }) }

func (m mesh) stretch(x, y, z float64) mesh {
	return m.warp(func(p vec3) vec3 { return vec3{p[0] * x, p[1] * y, p[2] * z} })
}

// soft is a crease angle that leaves no edge sharp, so that faces share all their vertices.
const soft = 151

// The robe is nearly white, to take a tint, and the face is dark, to take none.
var wool, leather, shade = hex(0xfff6e6), hex(0x7a5236), hex(0x1d1a26)

// pilgrim is a small hooded traveller, 1.4 metres tall, who stands on the origin.
func pilgrim() figure {
	joints := pilgrimSkeleton()
	body := join(robe(), hoodAndFace(), scarfAndPack(joints))
	for _, s := range sides {
		body = join(body, limbs(joints, s))
	}
	return figure{name: "pilgrim", body: body, joints: joints, clips: pilgrimClips()}
}

func robe() mesh {
	const hem = 0.31
	return tube(8,
		ring{vec3{0, 0.45, 0}, 0, by(hips)},
		ring{vec3{0, hem, 0}, 0.27, by(hips)},
		ring{vec3{0, 0.54, 0}, 0.21, between(hips, spine)},
		ring{vec3{0, 0.74, 0}, 0.18, between(spine, chest)},
		ring{vec3{0, 0.9, 0}, 0.14, by(chest)},
	).stretch(1, 1, 0.85).smooth(rounded).dress(cloth, wool).eachCorner(func(c *corner) {
		if c.position[1] < hem+0.01 { // the hem swings with the nearer leg
			c.hold, c.color = hold{hips, leftThigh, 0.45}, wool.mix(ochre, 0.8)
			if c.position[0] < 0 {
				c.hold.second = rightThigh
			}
		}
	})
}

// hoodAndFace is made looking up, and then tipped forward.
func hoodAndFace() mesh {
	const faceHeight, faceDepth = 1.12, 0.165
	slice := func(forward, up, radius float64, held hold) ring { return ring{vec3{0, forward, -up}, radius, held} }
	opening := slice(faceDepth, -0.01, 0.15, by(head))
	m := join(
		tube(10,
			slice(-0.4, 0.3, 0, by(hoodTip)),
			slice(-0.26, 0.17, 0.075, between(hood, hoodTip)),
			slice(-0.16, 0.05, 0.18, between(head, hood)),
			slice(0, 0.005, 0.23, by(head)),
			slice(0.13, 0, 0.21, by(head)),
			slice(0.195, -0.005, 0.172, by(head)),
			opening,
		).smooth(soft).dress(cloth, wool),
		tube(10, opening, slice(faceDepth, -0.01, 0, by(head))).smooth(soft).dress(cloth, shade),
	).rotate(mgl64.Rotate3DX(math.Pi/2)).stretch(1, 0.92, 1).move(0, faceHeight, 0)
	for _, s := range sides {
		eye := make([]corner, 6)
		for i := range eye {
			p := around(float64(i)/float64(len(eye)), 1, 0)
			eye[i].position = vec3{-0.026 * p[0], 0.042 * p[2], 0}
		}
		m = join(m, polygon(eye...).move(s.sign*0.06, faceHeight-0.015, faceDepth+0.004).smooth(flat).dress(cloth, white).heldBy(head))
	}
	return m
}

func scarfAndPack(joints []joint) mesh {
	red := hex(0xe0583a)
	path := []ring{
		{joints[scarf].at.Add(vec3{0, 0, 0.03}), 0.05, by(chest)},
		{joints[scarfMiddle].at, 0.055, between(scarf, scarfMiddle)},
		{joints[scarfEnd].at, 0.06, between(scarfMiddle, scarfEnd)},
		{joints[scarfEnd].at.Add(vec3{0.01, -0.07, -0.14}), 0.07, by(scarfEnd)},
	}
	bands := len(path) - 1
	tail := grid(1, bands, func(i, j int) vec3 {
		return path[j].center.Add(vec3{0.5, -0.87, 0}.Mul(path[j].radius * float64(2*i-1)))
	}).
		eachCorner(func(c *corner) { c.hold = path[int(math.Round(c.uv[1]*float64(bands)))].hold })
	return join(
		tube(8,
			ring{vec3{0, 0.83, 0.01}, 0.13, by(chest)},
			ring{vec3{0, 0.9, 0}, 0.2, between(chest, neck)},
			ring{vec3{0, 0.98, -0.01}, 0.15, by(neck)},
		).smooth(soft).dress(cloth, red),
		tail.smooth(soft).twoSided().dress(cloth, red),
		sphere(6, 3).turn(30).stretch(0.17, 0.17, 0.13).move(0, 0.66, -0.19).smooth(soft).dress(cloth, leather).heldBy(spine),
	)
}

func limbs(joints []joint, s side) mesh {
	arm, forearm, hand := leftArm+s.joints, leftForearm+s.joints, leftHand+s.joints
	thigh, shin, foot := leftThigh+s.joints, leftShin+s.joints, leftFoot+s.joints
	palm, ankle := joints[hand].at.Add(vec3{s.sign * 0.01, -0.035, 0}), joints[foot].at
	return join(
		tube(5,
			ring{joints[hand].at.Add(vec3{0, 0.03, 0}), 0, by(forearm)},
			ring{joints[hand].at, 0.07, by(forearm)},
			ring{joints[forearm].at, 0.06, between(arm, forearm)},
			ring{joints[arm].at, 0.06, hold{arm, chest, 0.25}},
			ring{joints[arm].at.Add(vec3{s.sign * -0.06, 0.05, 0}), 0, by(chest)},
		).smooth(soft).dress(cloth, wool),
		sphere(5, 3).stretch(0.05, 0.06, 0.05).move(palm.Elem()).smooth(soft).dress(cloth, leather).heldBy(hand),
		tube(4,
			ring{ankle, 0.045, between(shin, foot)},
			ring{joints[shin].at, 0.052, between(thigh, shin)},
			ring{joints[thigh].at, 0.06, by(thigh)},
		).smooth(soft).dress(cloth, shade.mix(leather, 0.3)),
		tube(5,
			ring{vec3{0, 0, 0.03}, 0, by(foot)},
			ring{vec3{0, 0, 0.03}, 0.075, by(foot)},
			ring{vec3{0, 0.07, 0.025}, 0.066, by(foot)},
			ring{vec3{0, 0.15, -0.005}, 0.03, between(foot, shin)},
		).stretch(0.95, 1, 1.45).move(ankle[0], 0, 0).smooth(soft).dress(cloth, leather),
	)
}
