package asset

import (
	"github.com/cairn/cairn/common/particle"
	"github.com/cairn/cairn/common/sound"
)

// kindOf leaves sounds and effects unknown to a program that has no use for them.
func (l *Library) kindOf(name string) Kind {
	if kind := kindOf(name); l.effects || kind != SoundFile && kind != EffectFile {
		return kind
	}
	return Unknown
}

func (l *Library) importable() string {
	if l.effects {
		return "model, picture, shader, sound or effect"
	}
	return "model, picture or shader"
}

func soundContent(path string, data []byte) (*Content, error) {
	clip, err := sound.Decode(path, data)
	if err != nil {
		return nil, err
	}
	return &Content{path: path, Sound: clip}, nil
}

func effectContent(path string, data []byte) (*Content, error) {
	effect, err := particle.Decode(path, data)
	if err != nil {
		return nil, err
	}
	return &Content{path: path, Effect: effect}, nil
}

// Preview has [Library.Next] give an effect as if an imported file now held it. That lasts until the
// file changes or is imported again. It fails for an effect that could not be saved.
func (l *Library) Preview(id ID, effect particle.Effect) error {
	path := l.Path(id)
	if _, err := effect.Encode(path); err != nil {
		return err
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.valid(id) && l.files[id].subscription != nil {
		l.queue.asked++
		l.queue.report(Result{File: id, Content: &Content{path: path, Effect: &effect, Unsaved: true}}, l.queue.asked)
	}
	return nil
}
