// Package entity stores the things in a scene: what they are made of, where
// they are, and what has changed.
//
// An entity is an [ID] in a [World]. Each has a transform, relative to its
// parent, and any number of components, which are plain values kept in one
// [Table] for each type. A frame goes like this:
//
//	world.SetLocal(id, transform) // systems move things
//	world.Update()                // world matrices catch up
//	for change := range follower.Changes() {
//		// a renderer, an octree or a physics engine catches up
//	}
//
// An ID may be kept for ever. Once its entity is destroyed the ID is stale: it
// never names another entity, and every method accepts it and does no harm.
//
// Nothing here recurses, so a hierarchy may be as deep or as wide as memory
// allows. Every order of iteration depends only on the calls made so far. A
// World, with its tables and followers, is for one goroutine at a time.
package entity
