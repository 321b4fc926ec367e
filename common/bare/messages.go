package bare

import (
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/cairn/cairn/common/vk"
)

// maxRepeats keeps a mistake that is made in every frame from flooding the terminal.
const maxRepeats = 3

// extentRules are the old and new ids of the rule that a swapchain has its surface's size. On X11 the user can resize
// the window between the program's asking for that size and the layer's checking it, which no program can prevent.
var extentRules = []string{"VUID-VkSwapchainCreateInfoKHR-imageExtent-01274", "VUID-VkSwapchainCreateInfoKHR-pNext-07781"}

// messages holds what the validation layer has reported.
type messages struct {
	sync.Mutex
	ids     map[string]int
	total   int
	pending []vk.DebugMessage // These break extentRules, and are dropped if the window turns out to have changed.
}

// Report prints a message of the validation layer, and makes the run fail when it ends. It may be called on any thread.
func (a *App) Report(message vk.DebugMessage) {
	m := &a.messages
	m.Lock()
	defer m.Unlock()
	switch {
	case message.ID == "Loader Message": // This is about the machine's other drivers and layers.
	case slices.Contains(extentRules, message.ID):
		m.pending = append(m.pending, message)
	default:
		m.print(message)
	}
}

// Reported returns how many messages count against the run so far.
func (a *App) Reported() int {
	a.messages.Lock()
	defer a.messages.Unlock()
	return a.messages.total
}

func (m *messages) print(message vk.DebugMessage) {
	if m.ids == nil {
		m.ids = map[string]int{}
	}
	m.total++
	m.ids[message.ID]++
	if m.ids[message.ID] <= maxRepeats {
		fmt.Fprintf(os.Stderr, "validation [%s]: %s\n", message.ID, message.Text)
	}
}

// settle prints the pending messages, unless a resize of the window excuses them.
func (m *messages) settle(resized bool) {
	m.Lock()
	defer m.Unlock()
	if !resized {
		for _, message := range m.pending {
			m.print(message)
		}
	}
	m.pending = nil
}

func (a *App) validationError() error {
	if count := a.Reported(); count > 0 {
		return fmt.Errorf("the validation layer reported problems: %d", count)
	} else if leaked := vk.LiveObjects(); a.Validate && leaked != 0 {
		return fmt.Errorf("some Vulkan objects were never destroyed: %d", leaked)
	}
	return nil
}
