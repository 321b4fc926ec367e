package prefab

import (
	"fmt"

	"github.com/cairn/cairn/common/notice"
)

// DisplayScale returns 1 for a model that is size metres across, unless that is too
// small or too large to work with. Then it gives a notice too.
func DisplayScale(size float32) float32 {
	const smallest, largest, comfortable = 0.05, 50, 2 // metres
	if size > 0 && (size < smallest || size > largest) {
		notice.Info(fmt.Sprintf("the model is %.3g m across, so it is shown at %d m", size, comfortable))
		return comfortable / size
	}
	return 1
}
