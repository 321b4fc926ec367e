package host

import (
	"errors"
	"flag"
	"strings"
)

// Exhibit is a model that the user wants to see, from -model, -texture and -up.
type Exhibit struct {
	Model   string // empty if there is none
	Texture string // replaces the model's own colours, unless empty
	ZUp     bool
}

// AddFlags defines -model, -texture and -up, which fill in the exhibit.
func (e *Exhibit) AddFlags(set *flag.FlagSet) {
	set.StringVar(&e.Model, "model", "", "show the model in this `file`, scaled to fit, in the centre of the scene")
	set.StringVar(&e.Texture, "texture", "", "cover the model with the picture in this `file`")
	set.Func("up", "the model's up axis, `y|z` (default y)", func(text string) error {
		e.ZUp = strings.EqualFold(text, "z")
		if !e.ZUp && !strings.EqualFold(text, "y") {
			return errors.New("want y or z")
		}
		return nil
	})
}

// Check refuses flags that do not go together.
func (e *Exhibit) Check() error {
	if e.Texture != "" && e.Model == "" {
		return errors.New("-texture needs a -model to put it on")
	}
	return nil
}
