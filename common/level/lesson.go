package level

import (
	"flag"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/engine"
)

// Lesson is [Game] for a step of the course, whose game is the feature of some name. Play begins at once, unless -scene opens a file to edit.
// If -off has that name, or one of some other flags is given, the program is left as it would be without the game and its assets folder.
func Lesson(name string, otherFlags []string, config engine.Config) engine.Config {
	_, caller, _, _ := runtime.Caller(1)
	config = game(config, caller)
	config.Features = append(config.Features, engine.Feature{Name: "lesson", Switches: []string{name}, Install: func(s *engine.Scene) error {
		if s.Engine.Game && s.Primary && s.Engine.SceneFile == "" {
			s.OnStart(s.Document.Play)
		}
		return nil
	}})
	gameFlags := config.Flags
	config.Flags = func(f engine.Flags) {
		gameFlags(f)
		f.Check(func() (err error) {
			c, given := f.Config, map[string]bool{}
			f.Visit(func(set *flag.Flag) { given[set.Name] = true })
			if c.Off[name] || slices.ContainsFunc(otherFlags, func(other string) bool { return given[other] }) {
				c.Game = false
				c.Features = slices.DeleteFunc(c.Features, func(f engine.Feature) bool { return f.Name == name || f.Name == "level" })
				if !given["assets"] {
					c.AssetFolder = ""
				}
			} else if c.SceneFile != "" && !strings.HasPrefix(c.SceneFile, asset.BuiltinPrefix) {
				c.SceneFile, err = filepath.Abs(c.SceneFile)
			}
			return err
		})
	}
	return config
}
