package pilgrimage

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/mechanics"
)

// routes lead through the levels by the names of entities, so they outlast small changes to a level.
// They leave out the great gems, which lie beyond the harder jumps.
var routes = []func(b bot){
	func(b bot) {
		b.visit("Gem", "Gem 2", "Islet", "Islet 2", "Islet 3", "Checkpoint", "Gem 6")
		b.push("Crate", "Plate")
		b.visit("Gatehouse", "Terrace")
		b.ride("Ferry")
		b.visit("Terrace 2")
		b.ride("Lift")
		b.visit("Terrace 3")
	},
	func(b bot) {
		b.visit("Gem")
		b.bounce("Spring")
		b.visit("Checkpoint", "Gem 3", "Terrace")
		b.topple("Bridge")
		b.visit("Terrace 2")
		b.ride("Ferry")
		b.visit("Islet 2")
		b.ride("Ferry 2")
		b.visit("Terrace 3", "Plate", "Race", "Door", "Islet 4", "Islet 5", "Islet 6")
	},
	func(b bot) {
		b.visit("Gem", "Terrace")
		b.ride("Lift")
		b.visit("Terrace 2")
		b.push("Crate", "Plate")
		b.visit("Sunken bridge")
		b.Run(2)
		b.visit("Rising stone 2", "Checkpoint 2")
		b.bounce("Spring")
		b.bounce("Spring 2")
		b.visit("Islet 3")
		b.ride("Ferry")
		b.visit("Terrace 3")
	},
}

// bot plays the game through its actions, one fixed step at a time. It stops on each stone and boards each
// platform as it arrives, which leaves a replay room for the small differences between builds of Bullet.
type bot struct{ *session }

// play follows a route, and goes on to the goal.
func (b bot) play(route func(bot)) {
	route(b)
	goal, level := b.find("Goal"), b.Level
	b.until("the goal", func() bool { b.head(b.world.Position(goal), 1); return b.sinceGoal > 1 }) // A replay that is late must still get there.
	b.stand()
	for id, gem := range table[Gem](b.Game).All() {
		require.Greater(b.T, gem.Points, 10, "In %s the bot missed %s.", level, b.Document.Name(id))
	}
	b.T.Logf("%s took %.0f s", level, b.levels.Time())
	b.until("the next level", func() bool { return b.Level != level || b.Page == Ending })
}

func (b bot) find(name string) (found entity.ID) {
	for id, has := range table[edit.Name](b.Game).All() {
		if string(*has) == name {
			found = id
		}
	}
	require.NotEqual(b.T, entity.None, found, "%s has no %q", b.Level, name)
	return found
}

func (b bot) until(what string, done func() bool) {
	reached := b.RunUntil(30, func() bool { return b.Falls > 0 || done() })
	require.True(b.T, reached && b.Falls == 0, "In %s the bot did not reach %s. It is at %.1f, with %d falls.", b.Level, what, b.world.Position(b.Pilgrim), b.Falls)
}

func (b bot) stand() { b.Set("move", 0, 0) }

func flatten(v mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{v.X(), 0, v.Z()} }

// head steers towards a point, jumps at an edge, and returns the distance that is left. It changes course only now and then, which keeps a replay short.
func (b bot) head(to mgl32.Vec3, effort float32) float32 {
	from := b.world.Position(b.Pilgrim)
	way := flatten(to.Sub(from))
	if way.Len() > 0.01 && b.actions.Steps()%6 == 0 {
		stick := way.Normalize().Mul(min(effort, 0.1+way.Len()/1.5))
		b.Set("move", mgl32.Round(stick.X(), 1), mgl32.Round(-stick.Z(), 1)) // The camera looks along -Z.
	}
	if pace := flatten(b.world.Velocity(b.Pilgrim)); way.Len() > 1.2 && b.world.Grounded(b.Pilgrim) && pace.Len() > 2 {
		ahead := from.Add(pace.Normalize().Mul(0.5))
		if _, ground := b.world.SphereCast(ahead.Add(mgl32.Vec3{0, 1, 0}), ahead.Sub(mgl32.Vec3{0, 0.3, 0}), 0.25, mechanics.Filter{Ignore: b.Pilgrim}); !ground {
			b.Tap("jump")
		}
	}
	return way.Len()
}

func (b bot) walk(what string, to mgl32.Vec3) {
	b.until(what, func() bool { return b.head(to, 1) < 0.3 && b.world.Grounded(b.Pilgrim) })
	b.stand()
}

// visit walks to each of some entities. It notes where they are beforehand, since a gem goes when it is touched.
func (b bot) visit(names ...string) {
	places := map[string]mgl32.Vec3{}
	for _, name := range names {
		places[name] = b.world.Position(b.find(name))
	}
	for _, name := range names {
		b.walk(name, places[name])
	}
}

// bounce heads for a spring, until that throws the pilgrim up.
func (b bot) bounce(name string) {
	spring := b.find(name)
	b.until(name, func() bool { b.head(b.world.Position(spring), 1); return len(b.world.Entered(spring)) > 0 })
	b.stand()
	b.Run(0.3)
}

// push goes behind a crate, and walks it onto a plate.
func (b bot) push(crateName, plateName string) {
	crate, plate := b.find(crateName), b.world.Position(b.find(plateName))
	way := flatten(plate.Sub(b.world.Position(crate))).Normalize()
	b.walk(crateName, b.world.Position(crate).Sub(way.Mul(1.7)))
	b.until(plateName, func() bool { b.head(plate, 0.6); return plate.Sub(b.world.Position(crate)).Dot(way) < 0.1 })
	b.stand()
}

// topple walks into something on a hinge, and waits for it to fall.
func (b bot) topple(name string) {
	hinged := b.find(name)
	b.until(name, func() bool { b.head(b.world.Position(hinged), 0.4); return b.world.JointPosition(hinged) < -15 })
	b.stand()
	b.until(name+"'s fall", func() bool { return b.world.JointPosition(hinged) < -85 })
	b.Run(0.5)
}

// ride waits for a platform to arrive, boards it, and stays until it stops again.
func (b bot) ride(name string) {
	platform := b.find(name)
	arrive := func() {
		b.until(name+"'s start", func() bool { return b.world.Velocity(platform).Len() > 0.5 })
		b.until(name+"'s stop", func() bool { return b.world.Velocity(platform).Len() < 0.5 })
	}
	for arrive(); b.world.Position(platform).Sub(b.world.Position(b.Pilgrim)).Len() > 5; {
		arrive()
	}
	b.visit(name)
	arrive()
}
