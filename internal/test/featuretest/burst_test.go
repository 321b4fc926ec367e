package featuretest

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/internal/test/enginetest"
	"github.com/cairn/cairn/steps/14-effects/particles"
)

func TestABurstRemovesItsEntity(t *testing.T) {
	l := enginetest.New(t, 1, 1, particles.Feature())
	path := l.WriteFile(".effect", []byte(`{"format": "cairn-effect", "version": 1, "burst": 5, "life": [0.2, 1]}`))
	aliveAfter := func(seconds float32) int {
		for range int(seconds * 50) {
			l.Step(0.02)
		}
		return l.Entities.Len()
	}
	particles.PlayOnce(l.Scene, path, mgl32.Vec3{})
	particles.PlayOnce(l.Scene, path+".gone.effect", mgl32.Vec3{})
	assert.Equal(t, 2, aliveAfter(1))
	assert.Equal(t, 1, aliveAfter(0.2))
	assert.Zero(t, aliveAfter(4), "A file that cannot be loaded leaves nothing behind.")

	l.Document.Play()
	l.Document.Pause()
	particles.PlayOnce(l.Scene, path, mgl32.Vec3{})
	assert.Equal(t, 1, aliveAfter(2))
	l.Document.Stop()
	assert.Zero(t, aliveAfter(0.1))
}
