package game

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/physics"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/steps/13-physics/bodies"
	"github.com/cairn/cairn/steps/14-effects/audio"
	"github.com/cairn/cairn/steps/14-effects/particles"
)

// The rules. Change a number and play again.
const (
	throwSpeed, throwLift = 17, 1.2 // metres a second, ahead and up
	throwSize, throwMass  = 0.2, 5  // metres and kilograms
	throwSeconds          = 10      // A thrown stone is removed after this long.
	stoneHeight           = 0.22    // Each stone of a cairn is this many metres high.
	fallDistance          = 0.18    // A cairn has fallen when its top stone has moved this many metres.
	scatterSpeed          = 2       // A fallen cairn's stones fly apart at this many metres a second.
	pointsPerMetre        = 10      // The distance is from the player to the cairn, when the cairn falls.
	minImpactSpeed        = 1.5     // A collision makes dust and a sound only above this many metres a second.
	settleSeconds         = 1       // Bodies settle in silence for this long at the start.
	maxImpacts            = 3       // One fixed step starts at most this many collision sounds.
)

// Target is the component that marks where a cairn stands. The target is saved, and the cairn's stones are not.
type Target struct {
	Stones int `range:"2,12"`
}

// site is a target and its position in the world.
type site struct {
	Target
	at mgl32.Vec3
}

// cairn is the stack of stones that the game has built on a site.
type cairn struct {
	stones []entity.ID // The stones are listed from the bottom up.
	motes  entity.ID
	peak   mgl32.Vec3 // The top stone began here.
	fallen bool
}

// Game holds the state of the game. The further away a cairn is when it falls, the more it scores.
type Game struct {
	Playing                      bool
	Score, Best, Toppled, Thrown int

	stage
	physics      *bodies.Physics
	cairns       []cairn
	sites, built []site        // The targets as they are now, and as they were when the cairns were built.
	starting     bool          // A round starts in the next frame.
	home         render.Camera // The player starts here.
	began        float64       // The round began at this time.
}

// keys runs once a frame: Enter starts or restarts, Escape leaves, and a click throws.
func (g *Game) keys(float32) {
	switch in := g.scene.Input; {
	case g.starting:
		g.start()
	case in.Pressed(input.KeyEnter) && len(g.cairns) > 0:
		g.scene.Document.RequestStop(func() { // Stop restores the scene, so the cairns stand again in the next frame.
			g.starting = true
			if g.Playing {
				g.scene.Camera = g.home
			}
		})
	case g.Playing && in.Pressed(input.KeyEscape):
		g.scene.Document.RequestStop(nil)
	case g.Aiming() && in.Pressed(input.MouseLeft):
		g.Throw()
	}
	g.syncCairns()
}

// start begins a round.
func (g *Game) start() {
	g.Playing, g.starting, g.home, g.began = true, false, g.scene.Camera, g.scene.Time
	g.Score, g.Toppled, g.Thrown = 0, 0, 0
	g.scene.Document.Play()
	g.physics.Walk()
	g.showEditor(false)
	g.announce("Topple the cairns!", 3)
}

// stopped is called when play ends, whoever ends it.
func (g *Game) stopped() {
	if g.Playing && !g.starting {
		g.showEditor(true)
	}
	g.Playing, g.built = false, nil
}

// syncCairns rebuilds all the cairns if a target has been added, removed or changed. It rebuilds nothing during a round.
func (g *Game) syncCairns() {
	if g.built != nil && g.Playing {
		return
	}
	world := g.scene.Entities
	world.Update()
	g.sites = g.sites[:0]
	for id, target := range entity.TableOf[Target](world).All() {
		g.sites = append(g.sites, site{*target, world.Matrix(id).Col(3).Vec3()})
	}
	if g.built != nil && slices.Equal(g.sites, g.built) {
		return
	}
	g.clear()
	g.built, g.cairns, g.Toppled = append([]site{}, g.sites...), nil, 0
	for _, s := range g.sites {
		c, stones := cairn{}, min(max(s.Stones, 2), 12)
		for i := range stones {
			width := 0.7 - 0.38*float32(i)/float32(stones-1)
			place := geom.Transform{
				Position: s.at.Add(mgl32.Vec3{0, stoneHeight * (float32(i) + 0.5), 0}),
				Rotation: mgl32.QuatRotate(2.4*float32(i), geom.Up()), Scale: mgl32.Vec3{width, stoneHeight, width},
			}
			c.stones = append(c.stones, g.stone(place, i, bodies.RigidBody{Motion: physics.Dynamic, Mass: 30 * width * width}, forever))
			c.peak = place.Position
		}
		c.motes = g.spawn(geom.At(c.peak), forever, particles.Play(g.scene, motes))
		g.cairns = append(g.cairns, c)
	}
}

// Throw throws a stone from just in front of the camera.
func (g *Game) Throw() {
	forward := g.scene.Camera.Forward()
	place := geom.At(g.scene.Camera.Position.Add(forward.Mul(bodies.BodyRadius + 2*throwSize)))
	place.Scale = place.Scale.Mul(throwSize)
	velocity := forward.Mul(throwSpeed).Add(mgl32.Vec3{0, throwLift, 0})
	g.stone(place, g.Thrown, bodies.RigidBody{Motion: physics.Dynamic, Mass: throwMass, Velocity: velocity, Spin: g.scene.Camera.Right().Mul(-12)}, throwSeconds)
	g.cue(place.Position, "", whoosh, audio.PlayOptions{Volume: 1, Everywhere: true})
	g.Thrown++
}

// rules scores each cairn that has fallen. It runs in each fixed step, after the physics.
func (g *Game) rules(float32) {
	if !g.Playing {
		return
	}
	if g.scene.Time > g.began+settleSeconds || g.Thrown > 0 {
		g.playImpacts()
	}
	for i := range g.cairns {
		c := &g.cairns[i]
		world, top := g.scene.Entities, c.stones[len(c.stones)-1]
		if c.fallen || !world.Alive(top) || world.Local(top).Position.Sub(c.peak).Len() < fallDistance {
			continue
		}
		points := pointsPerMetre * max(int(c.peak.Sub(g.scene.Camera.Position).Len()), 1)
		c.fallen, g.Toppled, g.Score = true, g.Toppled+1, g.Score+points
		g.scene.Remove(c.motes)
		for _, stone := range c.stones[1:] { // Scatter the stones, or a clean hit would leave most of them standing.
			body, aside := g.physics.Body(stone), world.Local(stone).Rotation.Rotate(mgl32.Vec3{scatterSpeed, scatterSpeed, 0})
			body.SetVelocity(body.Velocity().Add(physics.Widen(aside)))
		}
		if g.Toppled < len(g.cairns) { // Each chime is a little higher than the last.
			g.announce(fmt.Sprintf("+%d", points), 2)
			g.cue(c.peak, sparkle, chime, audio.PlayOptions{Volume: 1, Pitch: 1 + float32(g.Toppled-1)/8, Everywhere: true})
		} else {
			g.Best = max(g.Best, g.Score)
			g.announce(fmt.Sprintf("All down: %d points. Enter plays again", g.Score), forever)
			g.cue(c.peak, sparkle, fanfare, audio.PlayOptions{Volume: 1, Everywhere: true})
		}
	}
}

// playImpacts plays dust and a sound at each new contact. A harder hit is louder, and a lighter body has a higher pitch.
func (g *Game) playImpacts() {
	rigidBodies, remaining := entity.TableOf[bodies.RigidBody](g.scene.Entities), maxImpacts
	for _, contact := range g.physics.Contacts() {
		mass := float32(1e9)
		for _, id := range [...]entity.ID{contact.A, contact.B} {
			if body := rigidBodies.Get(id); body != nil && body.Motion == physics.Dynamic && id != g.physics.Character.ID {
				mass = min(mass, body.Mass)
			}
		}
		if speed := float32(contact.Impulse) / mass; speed > minImpactSpeed && remaining > 0 {
			options := audio.DefaultOptions()
			options.Volume, options.Pitch = min(0.2+speed/10, 1), 0.6+4/(mass+4)
			g.cue(physics.Narrow(contact.Position), dust, knock, options)
			remaining--
		}
	}
}
