package action

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/input"
)

// Pair is the keys for the two directions of an [Axis].
type Pair struct{ Plus, Minus input.Key }

// Cross is the keys for the four directions of a [Vector] or a [Look].
type Cross struct{ Up, Down, Left, Right input.Key }

// WASD returns the keys W, S, A and D.
func WASD() Cross { return Cross{input.KeyW, input.KeyS, input.KeyA, input.KeyD} }

// Arrows returns the arrow keys.
func Arrows() Cross { return Cross{input.KeyUp, input.KeyDown, input.KeyLeft, input.KeyRight} }

// DPad returns a gamepad's directional pad.
func DPad() Cross { return Cross{input.PadUp, input.PadDown, input.PadLeft, input.PadRight} }

// LeftStick returns a gamepad's left stick.
func LeftStick() Cross {
	return Cross{input.LeftStickUp, input.LeftStickDown, input.LeftStickLeft, input.LeftStickRight}
}

// RightStick returns a gamepad's right stick.
func RightStick() Cross {
	return Cross{input.RightStickUp, input.RightStickDown, input.RightStickLeft, input.RightStickRight}
}

// directions reads up to four bindings as a vector. Those of an axis have no up or down.
type directions struct {
	owner                 *Map
	actionName            string
	up, down, left, right *Binding
}

func (m *Map) bindCrosses(name string, crosses []Cross) directions {
	var up, down, left, right []input.Key
	for _, c := range crosses {
		up, down, left, right = append(up, c.Up), append(down, c.Down), append(left, c.Left), append(right, c.Right)
	}
	return directions{m, name, m.bind(name+".up", up), m.bind(name+".down", down), m.bind(name+".left", left), m.bind(name+".right", right)}
}

func (d *directions) name() string { return d.actionName }

// direction returns a vector that is at most 1 long. The dead zone is a circle: one for each axis would snap
// a stick to the axes. The rest of the travel is stretched, so that the length rises from 0 without a jump.
func (d *directions) direction(f *frame) mgl32.Vec2 {
	if !f.live {
		return mgl32.Vec2{}
	}
	v := mgl32.Vec2{d.right.value(f) - d.left.value(f), d.up.value(f) - d.down.value(f)}
	length, dead := v.Len(), mgl32.Clamp(d.owner.DeadZone, 0, 0.9)
	if length > dead {
		return v.Mul(min((length-dead)/(1-dead), 1) / length)
	}
	return mgl32.Vec2{}
}

// rounded keeps three decimals. Fixed steps see rounded values, so that a recording is both short and exact.
func rounded(v mgl32.Vec2) mgl32.Vec2 {
	for i := range v {
		v[i] = float32(math.Round(float64(v[i])*1000)/1000) + 0 // Adding zero turns -0 into 0.
	}
	return v
}

// Vector is an action with a direction and a strength, such as walking.
type Vector struct {
	directions
	numbers      int // It is 1 inside an Axis.
	latest, held mgl32.Vec2
}

// Vector declares a vector with its default keys.
func (m *Map) Vector(name string, crosses ...Cross) *Vector {
	v := &Vector{directions: m.bindCrosses(name, crosses), numbers: 2}
	m.add(v)
	return v
}

// Value returns a vector that is at most 1 long, with X to the right and Y up or forwards.
func (v *Vector) Value() mgl32.Vec2 {
	if v.owner.scene.InStep() {
		return v.held
	}
	return v.latest
}

func (v *Vector) read(f *frame) {
	if !f.scripted {
		v.latest = rounded(v.direction(f))
	}
}

func (v *Vector) step() (event, bool) {
	changed := v.held != v.latest
	v.held = v.latest
	return event{count: v.numbers, value: v.held}, changed
}

// apply shortens a vector that is too long, but leaves alone one that only rounding has lengthened.
func (v *Vector) apply(e event) {
	const longestRounded = 1.001
	if length := e.value.Len(); length > longestRounded {
		e.value = e.value.Mul(1 / length)
	}
	v.latest = rounded(e.value)
}

func (v *Vector) atRest() event { return event{count: v.numbers} }

func (v *Vector) reset() { v.latest, v.held = mgl32.Vec2{}, mgl32.Vec2{} }

// Axis is an action from -1 to 1, such as steering.
type Axis struct{ vector Vector }

// Axis declares an axis with its default keys.
func (m *Map) Axis(name string, pairs ...Pair) *Axis {
	var plus, minus []input.Key
	for _, p := range pairs {
		plus, minus = append(plus, p.Plus), append(minus, p.Minus)
	}
	a := &Axis{Vector{directions: directions{owner: m, actionName: name, right: m.bind(name+".plus", plus), left: m.bind(name+".minus", minus)}, numbers: 1}}
	m.add(&a.vector)
	return a
}

// Value returns a number from -1 to 1.
func (a *Axis) Value() float32 { return a.vector.Value().X() }

// Look is an action that turns a camera, by the mouse's motion and by its keys. The cursor is captured while it listens.
type Look struct {
	Sensitivity float32 // degrees for each point of the mouse's motion; it starts as 0.15
	Speed       float32 // degrees a second for a key, or a stick at its limit; it starts as 180
	InvertY     bool

	directions
	pending             mgl32.Vec2 // No fixed step has seen this turn yet.
	inStep              mgl32.Vec2
	inFrame, sinceFrame mgl32.Vec2
}

// Look declares a look with its default keys. The mouse always turns it.
func (m *Map) Look(name string, crosses ...Cross) *Look {
	l := &Look{Sensitivity: 0.15, Speed: 180, directions: m.bindCrosses(name, crosses)}
	m.hasLook = true
	m.add(l)
	return l
}

// Turn returns the degrees to turn to the right and upwards in this fixed step, or else in this frame.
// A camera that movement depends on must be turned in fixed steps, or a replay would depend on the frame rate.
func (l *Look) Turn() (yaw, pitch float32) {
	if l.owner.scene.InStep() {
		return l.inStep.Elem()
	}
	return l.inFrame.Elem()
}

// Pending returns the turn that no fixed step has seen yet. Add it to the angles of a camera that fixed steps turn,
// for drawing only, and the picture follows the mouse in every frame.
func (l *Look) Pending() (yaw, pitch float32) { return l.pending.Elem() }

func (l *Look) read(f *frame) {
	if f.live && !f.scripted {
		turn := l.direction(f).Mul(l.Speed * f.dt)
		if f.mouse && f.looking { // Earlier motion was on its way to a menu item or to Play.
			turn = turn.Add(mgl32.Vec2{f.Motion.X(), -f.Motion.Y()}.Mul(l.Sensitivity))
		}
		if l.InvertY {
			turn[1] = -turn[1]
		}
		l.apply(event{value: turn})
	}
	l.inFrame, l.sinceFrame = l.sinceFrame, mgl32.Vec2{}
}

func (l *Look) step() (event, bool) {
	l.inStep = rounded(l.pending)
	l.pending = l.pending.Sub(l.inStep)
	return event{count: 2, value: l.inStep}, l.inStep != mgl32.Vec2{}
}

func (l *Look) apply(e event) {
	if sum := l.pending.Add(e.value); finite(sum) {
		l.pending, l.sinceFrame = sum, l.sinceFrame.Add(e.value)
	}
}

func (l *Look) atRest() event { return event{count: 2} }

func (l *Look) reset() {
	var none mgl32.Vec2
	l.pending, l.inStep, l.inFrame, l.sinceFrame = none, none, none, none
}
