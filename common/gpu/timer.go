package gpu

import (
	"time"

	"github.com/cairn/cairn/common/vk"
)

// Timings is how long the GPU took over a frame, by its own clock.
type Timings struct {
	Total  time.Duration // zero before the first frame is done, or if the device has no clock
	Idle   time.Duration // from the end of the frame before to the start of this one
	Passes []PassTiming

	endTick uint64
}

// PassTiming is the time between a BeginPass and its EndPass.
type PassTiming struct {
	Name  string
	Start time.Duration // after the start of the frame
	Time  time.Duration
}

// Timings returns the times of the newest frame that is known to be finished,
// which is [FramesInFlight] behind. They are valid until the next Begin.
func (f *Frames) Timings() Timings { return f.timings }

// maxPasses is how many passes of a frame are timed. Each takes two 8-byte queries.
const maxPasses = 255

// timer is one frame's timestamps: a pair for the whole, then a pair for each pass.
type timer struct {
	pool    vk.QueryPool // 0 if the queue has no clock
	passes  []string
	timing  bool // the open pass got a pair
	pending bool // there are results to collect
	ticks   [2 * (1 + maxPasses)]uint64
}

func (t *timer) create(d *Device) (err error) {
	if d.clockBits() > 0 {
		t.pool, err = vk.CreateQueryPool(d.Handle, &vk.QueryPoolCreateInfo{QueryType: vk.QueryTypeTimestamp, QueryCount: uint32(len(t.ticks))})
	}
	return err
}

func (d *Device) clockBits() uint32 {
	return d.adapter.families[d.adapter.queueFamily()].TimestampValidBits
}

func (t *timer) start(cmd vk.CommandBuffer) {
	t.passes = t.passes[:0]
	if t.pool != 0 {
		vk.CmdResetQueryPool(cmd, t.pool, 0, uint32(len(t.ticks)))
	}
	t.stamp(cmd, 0)
}

func (t *timer) stop(cmd vk.CommandBuffer) {
	t.stamp(cmd, 1)
	t.pending = t.pool != 0
}

// stamp has the GPU note the time once all earlier commands are done.
func (t *timer) stamp(cmd vk.CommandBuffer, query int) {
	if t.pool != 0 {
		vk.CmdWriteTimestamp2(cmd, vk.PipelineStage2AllCommandsBit, t.pool, uint32(query))
	}
}

// BeginPass starts a named stretch of commands, which is timed, and labelled for
// debuggers. Passes do not nest.
func (f *Frame) BeginPass(name string) {
	if f.device.instance.debugUtils {
		vk.CmdBeginDebugUtilsLabel(f.Cmd, &vk.DebugUtilsLabel{LabelName: name})
	}
	t := &f.slot.timer
	if t.timing = len(t.passes) < maxPasses; t.timing {
		t.passes = append(t.passes, name)
		t.stamp(f.Cmd, 2*len(t.passes))
	}
}

// EndPass ends what BeginPass started.
func (f *Frame) EndPass() {
	if t := &f.slot.timer; t.timing {
		t.stamp(f.Cmd, 2*len(t.passes)+1)
	}
	if f.device.instance.debugUtils {
		vk.CmdEndDebugUtilsLabel(f.Cmd)
	}
}

// collect reads the results. The frame's fence has been waited for, so this does not stall.
func (t *timer) collect(d *Device, into *Timings) error {
	if !t.pending {
		return nil
	}
	t.pending = false
	ticks := t.ticks[:2*(1+len(t.passes))]
	status, err := vk.GetQueryPoolResults(d.Handle, t.pool, 0, uint32(len(ticks)), SliceBytes(ticks), SizeOf[uint64](), vk.QueryResult64Bit)
	if err != nil || status != vk.Success {
		return err
	}
	wrap := uint64(1)<<d.clockBits() - 1
	nanosecondsPerTick := float64(d.adapter.properties.Limits.TimestampPeriod)
	between := func(from, to uint64) time.Duration {
		elapsed := (to - from) & wrap
		if elapsed > wrap/2 { // the two are out of order
			return 0
		}
		return time.Duration(float64(elapsed) * nanosecondsPerTick)
	}
	if into.Total > 0 {
		into.Idle = between(into.endTick, ticks[0])
	}
	into.Total, into.Passes, into.endTick = between(ticks[0], ticks[1]), into.Passes[:0], ticks[1]
	for i, name := range t.passes {
		start, end := between(ticks[0], ticks[2*i+2]), between(ticks[0], ticks[2*i+3])
		into.Passes = append(into.Passes, PassTiming{Name: name, Start: start, Time: max(end-start, 0)})
	}
	return nil
}
