package main

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/bare"
	"github.com/cairn/cairn/common/vk"
)

func TestValidationReportsAMistake(t *testing.T) {
	app, cleanup := &bare.App{Validate: true}, &Cleanup{}
	defer cleanup.run()
	instance, err := createInstance(cleanup, app)
	if errors.Is(err, vk.ErrorLayerNotPresent) {
		t.Log("The validation layer is not installed, so asking for it is all that can be checked.")
		return
	}
	require.NoError(t, err)
	device, err := createDevice(cleanup, instance, 0, "")
	require.NoError(t, err)

	_, err = vk.CreateFence(device.handle, &vk.FenceCreateInfo{})
	require.NoError(t, err)
	cleanup.run()
	if app.Reported() == 0 {
		t.Error("This test left a fence undestroyed on purpose, and no validation message reached app.Report.")
	}
}
