// Package engine runs games. It is step 08 of the course as a library, with points at which to extend it.
//
// A program lists its features, and fills a scene:
//
//	func main() {
//		engine.Main(engine.Config{Features: []engine.Feature{post.Feature()}}, func(s *engine.Scene) error {
//			s.Spawn(entity.None, geom.Identity(), s.Model("teapot.glb"))
//			return nil
//		})
//	}
//
// # Three lifetimes
//
// An [Engine] is one to a process. It has the device and the [Assets].
// A [Scene] has entities, the systems that change them, and the document that saves them.
// A [View] draws a scene from one camera, and has the frame graph.
// [Main] makes one of each. [New], [Engine.NewScene] and [Scene.NewView] make them by hand.
//
// # Entities and systems
//
// An entity is an id with a transform and components, which are plain Go values.
// [Scene.Spawn] and [Scene.Remove] queue their work, so they are safe in any loop.
// The queues are applied at the start of a frame, and after each fixed step.
// A [System] is a function that [Scene.AddSystem] has run in a [Phase] of every frame.
//
// # Features
//
// All that is not in step 08 is a [Feature]: post effects, physics, sound and the editor too.
// A feature registers all that it needs from its own package:
//
//   - systems, with [Scene.AddSystem];
//   - saved settings with a panel, with [Settings];
//   - saved components, with edit.Register on the scene's Document, and [Scene.Describe];
//   - passes and debug views, with [Scene.OnView] and package render;
//   - shader hooks, kinds of asset, names for -off and flags, as fields of [Feature];
//   - services for other features, with [Provide].
//
// The manual's page docs/engine.md builds one from start to finish.
//
// Everything here is for the frame goroutine, which is the one that calls [Main].
package engine
