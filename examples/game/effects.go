package main

import (
	"path/filepath"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/steps/14-effects/audio"
	"github.com/cairn/cairn/steps/14-effects/particles"
)

// These are the files in assets that the code uses. The level names the others.
const (
	stoneModel = "pebble.obj"

	markerEffect = "motes.effect"
	impactEffect = "dust.effect"
	scoreEffect  = "sparkle.effect"

	throwSound  = "whoosh.wav"
	impactSound = "knock.wav"
	scoreSound  = "chime.wav"
	winSound    = "fanfare.wav"
)

// effectSeconds is longer than any of those effects and sounds lasts.
const effectSeconds = 2.5

// file returns the path of a file in the assets folder.
func (g *game) file(name string) string { return filepath.Join(g.Engine.AssetFolder, name) }

// preload keeps the files loaded, so that none is seen or heard late.
func (g *game) preload() {
	g.Preload(g.file(stoneModel), g.file(throwSound), g.file(impactSound), g.file(scoreSound), g.file(winSound))
	particles.Preload(g.Scene, g.file(markerEffect), g.file(impactEffect), g.file(scoreEffect))
}

// playAt plays a sound at a position, with a particle effect unless that is "".
func (g *game) playAt(position mgl32.Vec3, effect, sound string, options audio.PlayOptions) {
	id := g.Spawn(entity.None, geom.At(position), audio.Play(g.Scene, g.file(sound), options), g.expireAfter(effectSeconds))
	if effect != "" {
		g.Attach(id, particles.Play(g.Scene, g.file(effect)))
	}
}

// expiry is a component that holds the scene's time at which its entity is removed.
type expiry float64

func (g *game) expireAfter(seconds float64) engine.Component {
	return engine.With(expiry(g.Time + seconds))
}

func (g *game) removeExpired(float32) {
	for id, at := range entity.TableOf[expiry](g.Entities).All() {
		if g.Time > float64(*at) {
			g.Remove(id)
		}
	}
}
