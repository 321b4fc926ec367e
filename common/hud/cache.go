package hud

import "github.com/cairn/cairn/common/gpu"

// cache keeps a GPU object for as long as every frame asks for it.
type cache[K comparable, T gpu.Destroyer] map[K]*cached[T]

type cached[T gpu.Destroyer] struct {
	value T
	used  bool
}

func (c cache[K, T]) get(key K, create func() (T, error)) (T, error) {
	if c[key] == nil {
		value, err := create()
		if err != nil {
			return value, err
		}
		c[key] = &cached[T]{value: value}
	}
	c[key].used = true
	return c[key].value, nil
}

// sweep destroys what has not been asked for since the last sweep.
func (c cache[K, T]) sweep() {
	for key, entry := range c {
		if !entry.used {
			entry.value.Destroy()
			delete(c, key)
		}
		entry.used = false
	}
}
