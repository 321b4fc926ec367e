package gpu

import (
	"slices"

	"github.com/cairn/cairn/common/vk"
)

// Report says what Vulkan has to offer on this machine.
type Report struct {
	Validation bool // the validation layer is installed
	Devices    []Candidate
}

// Candidate is one device in a [Report].
type Candidate struct {
	Name, Kind, Version string
	Problem             string // why Cairn cannot use it; empty if it can
}

// Survey lists the devices without opening one. Its error wraps
// [vk.ErrNoLoader] if Vulkan itself is missing, rather than a driver.
func Survey() (Report, error) {
	o, err := queryOffer()
	if err != nil {
		return Report{}, err
	}
	report := Report{Validation: slices.Contains(o.layers, validationLayer)}
	in, err := createInstance(nil, nil)
	if err != nil {
		return report, err
	}
	defer in.destroy()
	adapters, err := queryAdapters(in, 0)
	for _, a := range adapters {
		kind, _ := a.kind()
		report.Devices = append(report.Devices, Candidate{
			Name: a.properties.DeviceName, Kind: kind, Version: vk.VersionString(a.properties.ApiVersion), Problem: a.problem(),
		})
	}
	return report, err
}
