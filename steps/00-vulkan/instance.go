package main

import (
	"slices"

	"github.com/cairn/cairn/common/bare"
	"github.com/cairn/cairn/common/vk"
)

// createInstance connects the program to the Vulkan loader, and through it to the drivers.
func createInstance(cleanup *Cleanup, app *bare.App) (vk.Instance, error) {
	info := vk.InstanceCreateInfo{
		ApplicationInfo:       &vk.ApplicationInfo{ApiVersion: vk.Version13},
		EnabledExtensionNames: app.InstanceExtensions(),
	}
	if slices.Contains(info.EnabledExtensionNames, vk.KhrPortabilityEnumerationExtensionName) {
		info.Flags = vk.InstanceCreateEnumeratePortabilityBit // Without this, macOS's driver is hidden.
	}
	if app.Validate {
		info.EnabledLayerNames = []string{"VK_LAYER_KHRONOS_validation"}
		info.EnabledExtensionNames = append(info.EnabledExtensionNames,
			vk.ExtDebugUtilsExtensionName, vk.ExtValidationFeaturesExtensionName)
		info.ValidationFeatures = &vk.ValidationFeatures{
			EnabledValidationFeatures: []vk.ValidationFeatureEnable{vk.ValidationFeatureEnableSynchronizationValidation},
		}
	}
	instance, err := vk.CreateInstance(&info)
	if err != nil {
		return 0, err
	}
	cleanup.add(func() { vk.DestroyInstance(instance) })
	if app.Validate {
		err = createMessenger(cleanup, instance, app.Report)
	}
	return instance, err
}

// createMessenger has the validation layer pass its warnings and errors to report.
func createMessenger(cleanup *Cleanup, instance vk.Instance, report func(vk.DebugMessage)) error {
	callback := vk.NewDebugCallback(report)
	cleanup.add(callback.Release)
	messenger, err := vk.CreateDebugUtilsMessenger(instance, &vk.DebugUtilsMessengerCreateInfo{
		MessageSeverity: vk.DebugUtilsMessageSeverityWarningBit | vk.DebugUtilsMessageSeverityErrorBit,
		MessageType:     vk.DebugUtilsMessageTypeValidationBit,
		Callback:        callback,
	})
	cleanup.add(func() { vk.DestroyDebugUtilsMessenger(instance, messenger) })
	return err
}
