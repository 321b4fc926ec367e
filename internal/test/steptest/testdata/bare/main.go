// Bare shows the courtyard on the engine, with no feature that draws anything.
package main

import (
	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/playground"
)

func main() {
	engine.Main(engine.Config{Builtin: courtyard.Files(), Features: []engine.Feature{playground.Feature()}}, playground.Load)
}
