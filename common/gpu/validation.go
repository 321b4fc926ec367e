package gpu

import (
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/cairn/cairn/common/vk"
)

// validationLog prints and counts what the validation layer reports.
type validationLog struct {
	mutex   sync.Mutex
	out     io.Writer
	count   int
	printed map[string]int // by message id

	resizing bool              // a swapchain is being created
	held     []vk.DebugMessage // complaints about its extent, not yet judged
}

// maxRepeats keeps a mistake that is made every frame from flooding the terminal.
const maxRepeats = 3

// extentRules are the old and new ids of the rule that a swapchain has its surface's size.
var extentRules = []string{"VUID-VkSwapchainCreateInfoKHR-imageExtent-01274", "VUID-VkSwapchainCreateInfoKHR-pNext-07781"}

func (l *validationLog) receive(message vk.DebugMessage) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	switch {
	case message.ID == "Loader Message": // about the machine's other drivers and layers, not about this program
	case l.resizing && slices.Contains(extentRules, message.ID):
		l.held = append(l.held, message)
	default:
		l.record(message)
	}
}

func (l *validationLog) record(message vk.DebugMessage) {
	l.count++
	if l.printed[message.ID]++; l.printed[message.ID] <= maxRepeats {
		fmt.Fprintf(l.out, "validation [%s]: %s\n", message.ID, message.Text)
	}
}

// excuseExtentRace runs create, which makes a swapchain. On X11 the user can
// resize the window between our asking for its size and the layer's checking
// it. No program can prevent that, so the complaint is dropped if resized says
// that it happened.
func (l *validationLog) excuseExtentRace(create func(), resized func() bool) {
	if l == nil {
		create()
		return
	}
	l.mutex.Lock()
	l.resizing = true
	l.mutex.Unlock()
	create()
	excused := resized()

	l.mutex.Lock()
	defer l.mutex.Unlock()
	if !excused {
		for _, message := range l.held {
			l.record(message)
		}
	}
	l.resizing, l.held = false, nil
}

func (l *validationLog) err() error {
	if l == nil {
		return nil
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.count > 0 {
		return fmt.Errorf("the validation layer reported problems: %d", l.count)
	}
	return nil
}

// setName labels an object for validation messages and for debuggers such as RenderDoc.
func (d *Device) setName(kind vk.ObjectType, handle uint64, name string) {
	if d.instance.debugUtils {
		info := vk.DebugUtilsObjectNameInfo{ObjectType: kind, ObjectHandle: handle, ObjectName: name}
		_ = vk.SetDebugUtilsObjectName(d.Handle, &info) // an object works without its name
	}
}
