package procedural

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/cairn/cairn/common/courtyard"
)

// posture is the pilgrim at one moment.
type posture struct {
	shift  vec3             // of the hips, in metres
	angles [jointCount]vec3 // degrees: a nod about X, a turn about Y and a lean about Z
}

func pilgrimClips() []clip {
	return []clip{
		{"walk", walkSeconds, 20, walk, false}, {"idle", 4, 24, idle, false}, {"wave", 2, 30, greet, false},
		{"run", runSeconds, 20, run, false}, {"jump", 0.4, 8, jump, true}, {"fall", 0.6, 12, fall, false},
	}
}

// cycle is a sine that goes round once as turns goes from 0 to 1.
func cycle(turns float64) float64 { return math.Sin(2 * math.Pi * turns) }

const walkSeconds = 0.8 // for a step with each foot

// walk stays on the spot. A foot that is down moves back at the pace at which the figure is to be carried forward.
func walk(phase float64) (p posture) {
	const down, lift = 0.55, 0.07 // the share of the time that a foot is down, and metres
	const stride = courtyard.PilgrimPace * walkSeconds * down
	p.shift[1] = -0.028 - 0.018*cycle(2*phase+0.2)
	p.angles[spine] = vec3{4, 4 * cycle(phase+0.25), 3 * cycle(phase+0.5)}
	p.angles[chest] = vec3{1.5 * cycle(2*phase), 5 * cycle(phase+0.25), 0}
	p.angles[neck] = vec3{-3, -6 * cycle(phase+0.25), 0}
	p.angles[head] = vec3{2 * cycle(2*phase-0.1), 0, 3 * cycle(phase-0.1)}
	p.flutter(2*phase, 12, 8)
	for i, s := range sides {
		_, own := split(phase + float64(i)/2)
		forward, up, toe := stride*(0.5-own/down), 0.0, 0.0
		if swing := (own - down) / (1 - down); swing > 0 {
			forward, up, toe = stride*(ramp(0, 1, swing)-0.5), lift*cycle(swing/2), 22*cycle(swing)
		}
		p.plant(s, forward, up, toe)
		p.angles[leftArm+s.joints][0] = 28 * cycle(own+0.25)
		p.angles[leftForearm+s.joints][0] = -24 + 14*cycle(own+0.17)
		p.angles[leftHand+s.joints][0] = 10 * cycle(own+0.1)
	}
	return p
}

const runSeconds = 0.5 // for a step with each foot

// run is like walk, but each foot is down for less than half of the time, so the figure flies between steps.
func run(phase float64) (p posture) {
	const down, lift = 0.3, 0.17
	const stride = courtyard.PilgrimRunPace * runSeconds * down
	p.shift[1] = -0.055 - 0.035*cycle(2*phase+0.05)
	p.angles[spine] = vec3{13, 7 * cycle(phase+0.3), 2 * cycle(phase+0.5)}
	p.angles[chest] = vec3{3 + 2*cycle(2*phase), 8 * cycle(phase+0.3), 0}
	p.angles[neck] = vec3{-9, -11 * cycle(phase+0.3), 0}
	p.angles[head] = vec3{-3 + 2*cycle(2*phase-0.1), 0, 0}
	p.flutter(2*phase, 14, 4)
	for i, s := range sides {
		_, own := split(phase + float64(i)/2)
		forward, up, toe := stride*(0.5-own/down), 0.0, 0.0
		if swing := (own - down) / (1 - down); swing > 0 {
			forward, up, toe = stride*(ramp(0, 1, swing)-0.5-0.2*cycle(swing)), lift*cycle(swing/2), 35*cycle(swing)
		}
		p.plant(s, forward, up, toe)
		p.angles[leftArm+s.joints][0] = 5 + 48*cycle(own+0.33)
		p.angles[leftForearm+s.joints][0] = -68 + 16*cycle(own+0.28)
	}
	return p
}

// jump pushes off, and ends with one knee drawn up. It is to be played once, while the game lifts the figure.
func jump(phase float64) (p posture) {
	rise := ramp(0, 0.7, phase)
	p.angles[spine] = vec3{lerp(12, -4, rise), 0, 0}
	p.angles[head] = vec3{-10 * rise, 0, 0}
	p.flutter(phase, 6, -35*rise)
	for _, s := range sides {
		p.plant(s, (0.13*s.sign-0.01)*rise, (0.11+0.06*s.sign)*rise, 30*rise)
		p.angles[leftArm+s.joints] = vec3{lerp(30, 40*s.sign-25, rise), 0, s.sign * 22 * rise}
		p.angles[leftForearm+s.joints][0] = -20 - 35*rise
	}
	return p
}

// fall has the arms out for balance, the legs reaching down, and the scarf flying up.
func fall(phase float64) (p posture) {
	p.angles[spine] = vec3{5, 0, 2 * cycle(phase)}
	p.angles[head] = vec3{10, 0, 0}
	p.flutter(2*phase, 10, 50)
	for _, s := range sides {
		p.plant(s, s.sign*(0.06+0.04*cycle(phase)), 0.05+0.02*s.sign, 18)
		p.angles[leftArm+s.joints] = vec3{12 * s.sign * cycle(phase), 0, s.sign * (62 + 9*cycle(phase+0.25))}
		p.angles[leftForearm+s.joints] = vec3{-15, 0, s.sign * 18}
	}
	return p
}

// idle breathes twice, and looks each way once.
func idle(phase float64) (p posture) {
	breath := cycle(2 * phase)
	p.shift[1] = -0.012 + 0.006*breath
	p.angles[spine] = vec3{-1.5 * breath, 0, 0}
	p.angles[chest] = vec3{-1.5 * breath, 7 * cycle(phase), 0}
	p.angles[neck] = vec3{0, 10 * cycle(phase), 0}
	p.angles[head] = vec3{-4, 22 * math.Tanh(2*cycle(phase)), 5 * cycle(phase-0.1)}
	p.flutter(3*phase, 5, -28)
	for _, s := range sides {
		p.plant(s, 0.03*s.sign, 0, 0)
		p.angles[leftArm+s.joints][2] = s.sign * 2 * breath
		p.angles[leftForearm+s.joints][0] = -14
	}
	return p
}

// greet is idle with the right hand up.
func greet(phase float64) posture {
	p := idle(0)
	p.shift[1] = -0.018 + 0.01*cycle(3*phase)
	p.angles[spine] = vec3{0, 0, -5 + 2*cycle(3*phase)}
	p.angles[head] = vec3{-7, -6, -7 + 3*cycle(phase)}
	p.angles[rightArm] = vec3{-15, 0, -88 + 7*cycle(3*phase+0.05)}
	p.angles[rightForearm] = vec3{0, 0, -34 + 24*cycle(3*phase)}
	p.angles[rightHand] = vec3{0, 0, 18 * cycle(3*phase-0.1)}
	p.flutter(3*phase, 7, -24)
	for _, s := range sides {
		p.plant(s, 0.03*s.sign, 0, 0)
	}
	return p
}

// flutter sends a wave along the hood and the scarf, which is raised by some degrees.
func (p *posture) flutter(phase, degrees, raised float64) {
	for i, joint := range []int{hood, hoodTip, scarf, scarfMiddle, scarfEnd} {
		p.angles[joint][0] = degrees * cycle(phase-0.17*float64(i))
	}
	p.angles[scarf][0] += raised
}

// plant bends a leg so that its foot is so far forward and up, and tipped down by toe
// degrees. The thigh and the shin are two equal sides of a triangle.
func (p *posture) plant(s side, forward, up, toe float64) {
	drop := 2*thighLength + p.shift[1] - up
	bend := mgl64.RadToDeg(math.Acos(min(math.Hypot(forward, drop)/(2*thighLength), 1)))
	swing := mgl64.RadToDeg(math.Atan2(forward, drop))
	p.angles[leftThigh+s.joints][0] = -swing - bend
	p.angles[leftShin+s.joints][0] = 2 * bend
	p.angles[leftFoot+s.joints][0] = swing - bend + toe
}
