//go:build cgo

package doctor

import (
	"errors"
	"fmt"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/vk"
)

// surveyVulkan asks the code that chooses the lessons' device, so the two agree.
func surveyVulkan() vulkan {
	report, err := gpu.Survey()
	v := vulkan{asked: true, loader: !errors.Is(err, vk.ErrNoLoader), validation: report.Validation}
	if err != nil {
		v.failure = err.Error()
	}
	for _, d := range report.Devices {
		v.devices = append(v.devices, device{fmt.Sprintf("%s, %s, Vulkan %s", d.Name, d.Kind, d.Version), d.Problem})
	}
	return v
}
