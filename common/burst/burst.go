// Package burst removes the entity of a particle effect when the effect is over. Games use it through particles.PlayOnce.
package burst

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/particle"
)

const (
	longestWait = 5                    // An entity is removed if its effect has not loaded within so many seconds.
	margin      = 2 * engine.FixedStep // The scene's clock may be a step ahead of the particles'.
)

// burst is the component that times an effect.
type burst struct {
	path    string
	playing bool
	since   float64 // The scene's clock was at this time when the effect began to play, or else to load.
}

// sweeper is the package's state in one scene.
type sweeper struct {
	scene  *engine.Scene
	bursts *entity.Table[burst]
	files  map[string]*engine.File // These effects and textures stay loaded.
}

// Spawn queues an entity with an emitter of the effect at a path. The entity is never saved, and is removed after the
// longest life of a particle, at a change of level, or at the editor's Stop. Preload is called once for each path, to keep the effect ready.
func Spawn(s *engine.Scene, path string, position mgl32.Vec3, emitter engine.Component, preload func(*engine.Scene, ...string)) entity.ID {
	w, ok := engine.Find[*sweeper](s)
	if !ok {
		w = newSweeper(s)
	}
	if w.files[path] == nil {
		w.content(path)
		preload(s, path)
	}
	return s.Spawn(entity.None, geom.At(position), emitter, engine.With(edit.Transient{}), engine.With(burst{path: path, since: s.Time}))
}

func newSweeper(s *engine.Scene) *sweeper {
	w := &sweeper{s, entity.TableOf[burst](s.Entities), map[string]*engine.File{}}
	engine.Provide(s, w)
	s.AddSystem(engine.BeforeDraw, w.sweep)
	s.Document.OnStop(w.removeAll)
	s.OnLevel(w.removeAll)
	return w
}

func (w *sweeper) removeAll() {
	for id := range w.bursts.All() {
		w.scene.Remove(id)
	}
}

// content returns what a file holds, or nil until it has loaded.
func (w *sweeper) content(path string) *asset.Content {
	if w.files[path] == nil {
		w.files[path] = w.scene.Assets.File(path)
		w.scene.OnClose(w.files[path].Release)
	}
	return w.files[path].Value
}

func (w *sweeper) sweep(float32) {
	s := w.scene
	for id, b := range w.bursts.All() {
		seconds := float64(longestWait)
		if effect := asset.ValueOf[*particle.Effect](w.content(b.path)); effect != nil && w.content(cmp.Or(effect.Texture, engine.WhiteFile)) != nil {
			if !b.playing {
				b.playing, b.since = true, s.Time
			}
			seconds = float64(effect.Life[1]) + margin
		} else if s.Engine.Headless() { // Nothing in such a run may depend on how long an import takes.
			s.Assets.Library.Wait()
		}
		if s.Time-b.since > seconds {
			s.Remove(id)
		}
	}
}
