package doctor

import "strings"

// vulkan is what the machine's Vulkan loader had to say.
type vulkan struct {
	asked      bool // false in a build without cgo, which cannot open the loader
	loader     bool
	failure    string // why no devices could be listed
	validation bool
	devices    []device
}

type device struct {
	description string
	problem     string // empty if the lessons can use it
}

func checkVulkan(v vulkan) (loader, gpu, validation finding) {
	loader = finding{name: "Vulkan loader", status: present, detail: "found", supplies: []supply{vulkanLoader}}
	gpu = finding{name: "Vulkan 1.3 device", status: unknown, supplies: []supply{vulkanDriver}}
	validation = finding{name: "validation layer", status: unknown, supplies: []supply{layer}}

	if !v.asked {
		const why = "this cairn was built without cgo and cannot look; if it is absent:"
		loader.status = unknown
		loader.detail, gpu.detail, validation.detail = why, why, why
		return loader, gpu, validation
	}
	if !v.loader {
		const why = "cannot look without the loader; if it is absent:"
		loader.status, loader.detail = missing, v.failure
		gpu.detail, validation.detail = why, why
		return loader, gpu, validation
	}

	gpu.status, gpu.detail = describeDevices(v)
	gpu.advice = "for a graphics card, install or update its maker's driver"
	switch {
	case v.validation:
		validation.status, validation.detail = present, "found"
	case v.failure != "":
		validation.detail = "cannot look without a driver; if it is absent:"
	default:
		validation.status, validation.detail = missing, "-validate and the tests need it"
	}
	return loader, gpu, validation
}

func describeDevices(v vulkan) (status, string) {
	if v.failure != "" {
		return missing, v.failure
	}
	if len(v.devices) == 0 {
		return missing, "no driver offers a device"
	}
	result := missing
	var lines []string
	for _, d := range v.devices {
		if d.problem == "" {
			result = present
			lines = append(lines, d.description)
		} else {
			lines = append(lines, d.description+" will not do: "+d.problem)
		}
	}
	return result, strings.Join(lines, "\n")
}
