package main

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/input"
)

// appToCheck returns an empty application, whose camera is at z = 10 and faces the origin.
func appToCheck(t *testing.T) (*App, *gpu.Device) {
	t.Setenv("CAIRN_CACHE", t.TempDir())
	device, err := gpu.Open(gpu.Config{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = device.WaitIdle() }) // some drivers crash if the process exits under them
	assets, err := NewAssets(device, asset.Config{Builtin: courtyard.Files()})
	if err != nil {
		t.Fatal(err)
	}
	return NewApp(NewCamera(mgl32.Vec3{0, 0, 10}, 0, 0), &input.State{}, assets), device
}
