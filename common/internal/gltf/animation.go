package gltf

import (
	"fmt"
	"slices"

	"github.com/cairn/cairn/common/model"
)

var (
	properties = map[string]struct {
		property model.Property
		kind     string // of its accessor
	}{
		"translation": {model.Translation, "VEC3"},
		"rotation":    {model.Rotation, "VEC4"},
		"scale":       {model.Scale, "VEC3"},
		"weights":     {model.Weights, "SCALAR"},
	}
	interpolations = map[string]model.Interpolation{"STEP": model.Step, "CUBICSPLINE": model.CubicSpline}
)

func (c *converter) addClips() error {
	for i := range c.doc.Animations {
		source := &c.doc.Animations[i]
		clip := model.Clip{Name: string(source.Name), Key: source.Name.or("clip", integer(i))}
		for j := range source.Channels {
			if err := c.addChannel(&clip, source, &source.Channels[j]); err != nil {
				return fmt.Errorf("animation %d, channel %d: %w", i, j, err)
			}
		}
		if len(clip.Channels) == 0 {
			c.warn("the clip %q is empty: it moves nothing in the scene", clip.Key)
		}
		c.out.Clips = append(c.out.Clips, clip)
	}
	return nil
}

// targets returns the nodes whose transform a clip sets.
func (d *document) targets() map[integer]bool {
	nodes := map[integer]bool{}
	for _, a := range d.Animations {
		for _, channel := range a.Channels {
			if channel.Target.Node.given && channel.Target.Path != "weights" {
				nodes[channel.Target.Node.index] = true
			}
		}
	}
	return nodes
}

// animated reports for each node whether a clip moves it, or one of its ancestors.
func (c *converter) animated() []bool {
	moves := make([]bool, len(c.out.Nodes))
	for _, clip := range c.out.Clips {
		for _, channel := range clip.Channels {
			moves[channel.Node] = moves[channel.Node] || channel.Property != model.Weights
		}
	}
	for i, n := range c.out.Nodes {
		moves[i] = moves[i] || n.Parent != model.None && moves[n.Parent]
	}
	return moves
}

// addChannel passes over a channel that moves nothing in the scene.
func (c *converter) addChannel(clip *model.Clip, owner *animation, source *channel) error {
	target, known := properties[source.Target.Path]
	if !known || !source.Target.Node.given {
		c.warn("animation of %.32q is skipped", source.Target.Path)
		return nil
	}
	if _, err := item(c.doc.Nodes, "node", source.Target.Node.index); err != nil {
		return err
	}
	at, inScene := c.nodes[source.Target.Node.index]
	if !inScene {
		return nil
	}
	s, err := item(owner.Samplers, "sampler", source.Sampler)
	if err != nil {
		return err
	}
	times, err := c.table(s.Input, "SCALAR")
	if err != nil {
		return err
	}
	values, err := c.table(s.Output, target.kind)
	if err != nil {
		return err
	}
	// Channels share their accessors here, but whatever stores the model will not.
	if err := c.spend(len(times.values)+len(values.values), floatBytes); err != nil {
		return err
	}

	want := times.rows()
	if target.property == model.Weights {
		want *= len(c.out.Nodes[at].Weights)
	}
	if interpolations[s.Interpolation] == model.CubicSpline {
		want *= 3
	}
	switch {
	case want == 0:
	case values.rows() != want && !c.converted:
		return fmt.Errorf("its %d keys need %d values, but it has %d", times.rows(), want, values.rows())
	case values.rows() != want || !slices.IsSorted(times.values):
		c.warn("a channel of %q is skipped: its keys are out of order or incomplete", clip.Key)
	default:
		clip.Channels = append(clip.Channels, model.Channel{
			Node: at, Property: target.property, Interpolation: interpolations[s.Interpolation],
			Times: times.values, Values: values.values,
		})
	}
	return nil
}
