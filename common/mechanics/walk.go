package mechanics

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/physics"
)

// A character is lesson 13's hovering capsule: we choose its velocity, and Bullet slides it along walls and has it push things.
// Here that velocity is relative to the ground, which may itself move.

const (
	groundAcceleration, airAcceleration = 40, 14 // metres a second squared
	hoverGain                           = 20     // metres a second, for each metre between the feet and the ground
	coyoteTime, jumpBuffer              = 6, 9   // fixed steps
	maxCarrySpeed                       = 100    // Ground that moves more metres a second than this has been teleported.
	footWidth                           = 0.8    // The ball that looks for the ground has this fraction of the capsule's radius.
	maxLoad                             = 10     // A body feels at most this many times its own weight, or the solver would squeeze it through the floor.
)

// footing is what a character knows of the ground.
type footing struct {
	grounded, jumped bool
	ground           entity.ID
	support          float64    // This is the height of the point that it stands on.
	carried          mgl64.Vec3 // This is the ground's velocity, which the character keeps while it is in the air.
	mayJump          int        // A jump is allowed for this many more steps.
}

// floor is a surface under a character.
type floor struct {
	physics.Hit
	found, edge bool
}

func level(v mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{v[0], 0, v[2]} }

func upwards(metres float64) mgl64.Vec3 { return mgl64.Vec3{0, metres, 0} }

// rise returns how much the floor's plane rises over a horizontal offset.
func (f *floor) rise(offset mgl64.Vec3) float64 { return -level(offset).Dot(f.Normal) / f.Normal[1] }

// walk sets a character's velocity for a step of dt seconds.
func (w *World) walk(id entity.ID, c *walker, dt float64) {
	velocity := c.body.Velocity()
	if c.launched {
		velocity, c.footing, c.launched = c.launch, footing{carried: level(c.launch)}, false
	}
	under, barrier := w.findFloor(c, max(-velocity[1]*dt, 0)+float64(c.StepHeight+c.Radius))

	// The character's own velocity is the part that the ground did not give it.
	own, desired := level(velocity.Sub(c.carried)), c.direction.Mul(float64(c.WalkSpeed))
	if c.run {
		desired = c.direction.Mul(float64(c.RunSpeed))
	}
	own, desired = own.Sub(barrier.Mul(min(own.Dot(barrier), 0))), desired.Sub(barrier.Mul(min(desired.Dot(barrier), 0)))
	maxChange := airAcceleration * dt
	if c.grounded {
		maxChange = groundAcceleration * dt
	}
	change := desired.Sub(own) // Limiting the acceleration limits the force with which it pushes.
	own = own.Add(change.Mul(maxChange / max(change.Len(), maxChange)))

	climb, turn := w.stand(c, &under, own, velocity[1], dt)
	c.jumped = c.jumpWanted > 0 && c.mayJump > 0 && c.JumpHeight > 0
	if c.jumped { // Half a step's gravity makes up for the error of the integration.
		climb = c.carried[1] + math.Sqrt(2*physics.Gravity*float64(c.JumpHeight)) + physics.Gravity*dt/2
		c.grounded, c.jumpWanted, c.mayJump = false, 0, 0
	}
	c.jumpWanted, c.mayJump = max(c.jumpWanted-1, 0), max(c.mayJump-1, 0)
	c.body.SetVelocity(own.Add(level(c.carried)).Add(upwards(climb)))
	w.face(id, c, turn, dt)
}

// findFloor looks for ground that the character can stand on, down to some depth below its feet.
// If a steep slope or a high ledge is in the way, it also returns the horizontal direction away from that.
func (w *World) findFloor(c *walker, depth float64) (under floor, barrier mgl64.Vec3) {
	radius, support := float64(c.Radius), c.feet[1]
	if c.grounded {
		support = max(support, c.support)
	}
	from, flattest := c.feet.Add(upwards(float64(c.StepHeight)+radius)), math.Cos(float64(mgl32.DegToRad(c.MaxSlope+0.1)))
	under = w.probe(c, from, c.feet.Add(upwards(footWidth*radius-depth)), footWidth*radius)
	const slack = 0.01 // metres
	if !under.found || under.Normal[1] >= flattest && (!under.edge || under.Position[1] <= support+float64(c.StepHeight)+slack) {
		return under, barrier
	}
	if away := level(c.feet.Sub(under.Position)); away.Len() > 1e-6 && under.Position[1] > c.feet[1] {
		barrier = away.Normalize()
	}
	under = w.probe(c, from, c.feet.Sub(upwards(depth)), 0) // There may be a floor at the foot of the slope.
	under.found = under.found && under.Normal[1] >= flattest
	return under, barrier
}

// probe casts a ball downwards. Where it lands on an edge, its normal says nothing of the slope, so a short ray finds the face behind that edge.
func (w *World) probe(c *walker, from, to mgl64.Vec3, radius float64) (f floor) {
	const inset, reach, sameFace = 0.02, 0.1, 0.995 // metres, metres, and the cosine of 6 degrees
	f.Hit, f.found = w.simulation().Sweep(from, to, radius, c.filter.As())
	if outwards := level(f.Position.Sub(from)); f.found && outwards.Len() > 1e-3 {
		behind := f.Position.Add(outwards.Normalize().Mul(inset))
		face, ok := w.simulation().Sweep(behind.Add(upwards(reach)), behind.Sub(upwards(reach)), 0, c.filter.As())
		if ok && face.Normal[1] > f.Normal[1] {
			f.Normal, f.edge = face.Normal, face.Normal.Dot(f.Normal) < sameFace
		}
	}
	return f
}

// stand decides whether the character is on the floor. It returns its vertical velocity, and the angle by which the floor turns it.
func (w *World) stand(c *walker, under *floor, own mgl64.Vec3, falling, dt float64) (climb, turn float64) {
	if !under.found {
		c.grounded = false
		return falling, 0
	}
	// Following the point under the feet, and not its tangent, is what keeps a rider from drifting off a turntable.
	ground := w.bodies.Body(under.Owner)
	next, rotation := ground.Carry(c.feet, dt)
	carried := next.Sub(c.feet).Mul(1 / dt)
	if !(carried.Len() < maxCarrySpeed) {
		carried, rotation = mgl64.Vec3{}, mgl64.QuatIdent()
	}
	gap := c.feet[1] - under.Position[1] - under.rise(c.feet.Sub(under.Position))
	climb = carried[1] + under.rise(own)
	const slack = 0.01 // metres, or metres a second
	switch closing := climb - falling; {
	case c.grounded && gap <= float64(c.StepHeight)+slack: // It follows the ground down a stair.
		climb -= gap * hoverGain
	case !c.grounded && closing > -slack && gap <= closing*dt+slack: // It lands in this step.
		climb -= max(gap/dt, gap*hoverGain)
	default:
		c.grounded = false
		return falling, 0
	}
	c.footing = footing{grounded: true, ground: under.Owner, support: under.Position[1] + carried[1]*dt, carried: carried, mayJump: coyoteTime + 1}
	ground.Press(upwards(-min(float64(c.Mass), maxLoad*ground.Mass())*physics.Gravity), under.Position)
	return climb + physics.Gravity*dt, yawOf(rotation.Rotate(mgl64.Vec3{0, 0, -1})) // Bullet is about to subtract this step's gravity.
}

// yawOf returns the angle about Y that leads from -Z to a direction.
func yawOf(direction mgl64.Vec3) float64 { return math.Atan2(-direction[0], -direction[2]) }

// face turns the entity with its ground, and towards where it is steered.
func (w *World) face(id entity.ID, c *walker, turn, dt float64) {
	if c.TurnSpeed > 0 && c.direction.Len() > 1e-3 {
		most := float64(mgl32.DegToRad(c.TurnSpeed)) * dt
		ahead := physics.Widen(w.matrix(id).Col(2).Vec3()).Mul(-1)
		turn += mgl64.Clamp(math.Remainder(yawOf(c.direction)-yawOf(ahead)-turn, 2*math.Pi), -most, most)
	}
	if math.Abs(turn) > 1e-6 {
		local := w.entities.Local(id)
		local.Rotation = mgl32.QuatRotate(float32(turn), geom.Up()).Mul(local.Rotation).Normalize()
		w.entities.SetLocal(id, local)
	}
}

// keepOutOfWalls returns where the step has left the feet. A kinematic door pushes with unlimited force, so Bullet
// would squeeze the capsule through a wall. We sweep a core of the capsule along its move, and take back what went into a wall.
func (w *World) keepOutOfWalls(c *walker) mgl64.Vec3 {
	const coreWidth, skin, walls = 0.7, 0.002, 3 // The skin is in metres, and a corner has three walls.
	feet, velocity, corrected := c.body.Pose().Position, c.body.Velocity(), false
	radius := float64(c.Radius)
	for _, height := range [...]float64{float64(c.StepHeight) + radius, float64(c.Height) - radius} {
		from := c.feet.Add(upwards(height))
		for range walls {
			to := feet.Add(upwards(height))
			hit, ok := w.findWall(c, from, to, coreWidth*radius)
			if !ok {
				break
			}
			depth := coreWidth*radius + skin - to.Sub(hit.Position).Dot(hit.Normal)
			feet, velocity, corrected = feet.Add(hit.Normal.Mul(max(depth, 0))), velocity.Sub(hit.Normal.Mul(min(velocity.Dot(hit.Normal), 0))), true
		}
	}
	if corrected {
		c.body.Correct(feet, velocity)
	}
	return feet
}

// findWall sweeps a ball against all that is not dynamic. It passes through a kinematic body that is moving, or that has already closed round the ball.
func (w *World) findWall(c *walker, from, to mgl64.Vec3, radius float64) (physics.Hit, bool) {
	query := c.filter.As()
	query.NoDynamic = true
	for {
		hit, ok := w.simulation().Sweep(from, to, radius, query)
		body := w.bodies.Body(hit.Owner)
		if query.NoKinematic || body.Motion() != physics.Kinematic || body.Velocity().Len() < 1e-6 && from.Sub(hit.Position).Dot(hit.Normal) >= radius {
			return hit, ok
		}
		query.Skipped, query.NoKinematic = body, query.Skipped != nil // After two doors, only static walls count.
	}
}
