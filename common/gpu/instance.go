package gpu

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cairn/cairn/common/vk"
)

const validationLayer = "VK_LAYER_KHRONOS_validation"

var (
	errNoDriver = errors.New("no Vulkan driver found: install your GPU's, or the software one (Debian: apt install mesa-vulkan-drivers)")
	errNoLayer  = errors.New("the Vulkan validation layer is not installed (Debian: apt install vulkan-validationlayers)")
)

// instance is the connection to the Vulkan loader.
type instance struct {
	handle     vk.Instance
	debugUtils bool // names and labels can be set
	messenger  vk.DebugUtilsMessenger
	callback   vk.DebugCallback
}

// offer is what the loader has to choose from.
type offer struct{ layers, extensions []string }

func queryOffer() (offer, error) {
	extensions, err := vk.EnumerateInstanceExtensionProperties("")
	if errors.Is(err, vk.ErrNoLoader) {
		return offer{}, fmt.Errorf("%w: install it (Debian: apt install libvulkan1 mesa-vulkan-drivers)", err)
	} else if err != nil {
		return offer{}, err
	}
	layers, err := vk.EnumerateInstanceLayerProperties()
	o := offer{extensions: extensionNames(extensions)}
	for _, layer := range layers {
		o.layers = append(o.layers, layer.LayerName)
	}
	return o, err
}

func extensionNames(extensions []vk.ExtensionProperties) []string {
	names := make([]string, len(extensions))
	for i, extension := range extensions {
		names[i] = extension.ExtensionName
	}
	return names
}

// instanceInfo decides what to ask of the loader, on top of what a window needs.
func instanceInfo(o offer, windowExtensions []string, validate bool) (*vk.InstanceCreateInfo, error) {
	info := &vk.InstanceCreateInfo{
		ApplicationInfo:       &vk.ApplicationInfo{EngineName: "Cairn", ApiVersion: vk.Version13},
		EnabledExtensionNames: slices.Clone(windowExtensions),
	}
	enable := func(name string) { info.EnabledExtensionNames = append(info.EnabledExtensionNames, name) }

	// MoltenVK is not a complete Vulkan, and is hidden from programs that do not ask for it.
	if slices.Contains(o.extensions, vk.KhrPortabilityEnumerationExtensionName) {
		enable(vk.KhrPortabilityEnumerationExtensionName)
		info.Flags |= vk.InstanceCreateEnumeratePortabilityBit
	}
	if validate || slices.Contains(o.extensions, vk.ExtDebugUtilsExtensionName) {
		enable(vk.ExtDebugUtilsExtensionName)
	}
	if validate {
		if !slices.Contains(o.layers, validationLayer) {
			return nil, errNoLayer
		}
		enable(vk.ExtValidationFeaturesExtensionName)
		info.EnabledLayerNames = []string{validationLayer}
		info.ValidationFeatures = &vk.ValidationFeatures{
			EnabledValidationFeatures: []vk.ValidationFeatureEnable{vk.ValidationFeatureEnableSynchronizationValidation},
		}
	}
	return info, nil
}

// createInstance validates if it is given a log for the layer's messages.
func createInstance(window Window, log *validationLog) (*instance, error) {
	o, err := queryOffer()
	if err != nil {
		return nil, err
	}
	var windowExtensions []string
	if window != nil {
		if windowExtensions = window.InstanceExtensions(); len(windowExtensions) == 0 {
			return nil, errNoDriver // surface extensions come from drivers
		}
	}
	info, err := instanceInfo(o, windowExtensions, log != nil)
	if err != nil {
		return nil, err
	}
	in := &instance{debugUtils: slices.Contains(info.EnabledExtensionNames, vk.ExtDebugUtilsExtensionName)}
	if log != nil {
		in.callback = vk.NewDebugCallback(log.receive)
		// Chained here, it also hears about the instance's own creation and destruction.
		info.DebugUtilsMessengerCreateInfo = &vk.DebugUtilsMessengerCreateInfo{
			MessageSeverity: vk.DebugUtilsMessageSeverityWarningBit | vk.DebugUtilsMessageSeverityErrorBit,
			MessageType: vk.DebugUtilsMessageTypeGeneralBit | vk.DebugUtilsMessageTypeValidationBit |
				vk.DebugUtilsMessageTypePerformanceBit,
			Callback: in.callback,
		}
	}
	in.handle, err = vk.CreateInstance(info)
	if err == nil && log != nil {
		in.messenger, err = vk.CreateDebugUtilsMessenger(in.handle, info.DebugUtilsMessengerCreateInfo)
	}
	if err != nil {
		in.destroy()
		if errors.Is(err, vk.ErrorIncompatibleDriver) {
			err = errNoDriver
		}
		return nil, err
	}
	return in, nil
}

func (in *instance) destroy() {
	if in.messenger != 0 {
		vk.DestroyDebugUtilsMessenger(in.handle, in.messenger)
	}
	if in.handle != 0 {
		vk.DestroyInstance(in.handle)
	}
	if in.callback != 0 {
		in.callback.Release()
	}
}
