package sandbox

import (
	"context"
	"fmt"
	"runtime/metrics"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"
)

const (
	maxSourceBytes = 256 << 10
	maxStringBytes = 4 << 10
	maxHeapBytes   = 256 << 20
	maxTime        = time.Second

	// checkEvery is how many instructions pass between looks at the clock and the heap.
	checkEvery = 64
)

// Storing at a high index fills a table's array up to it: by default, a gigabyte in one instruction.
func init() { lua.MaxArrayIndex = 1 << 16 }

var errLongString = fmt.Errorf("a string may be at most %d bytes long", maxStringBytes)

// limits stops a script. The interpreter has no hook, but it asks its context
// before every instruction whether it is done, so the checks are made there.
type limits struct {
	context.Context
	stop context.CancelCauseFunc

	state        *lua.LState
	instructions int
	deadline     time.Time
	heap         [1]metrics.Sample
	heapAtStart  uint64
}

func newLimits(state *lua.LState) *limits {
	l := &limits{state: state, deadline: time.Now().Add(maxTime)}
	l.Context, l.stop = context.WithCancelCause(context.Background())
	l.heap[0].Name = "/gc/heap/allocs:bytes"
	l.heapAtStart = l.allocated()
	return l
}

// allocated counts the whole process, since Go keeps no account by goroutine.
func (l *limits) allocated() uint64 {
	metrics.Read(l.heap[:])
	return l.heap[0].Value.Uint64()
}

func (l *limits) Err() error { return context.Cause(l.Context) }

func (l *limits) Done() <-chan struct{} {
	// A string can double with each instruction, which is too fast for the look at the heap.
	for register := range l.state.GetTop() {
		if text, ok := l.state.Get(register + 1).(lua.LString); ok && len(text) > maxStringBytes {
			l.stop(errLongString)
		}
	}
	switch l.instructions++; {
	case l.instructions%checkEvery != 0:
	case time.Now().After(l.deadline):
		l.stop(fmt.Errorf("the script was stopped after %v", maxTime))
	case l.allocated()-l.heapAtStart > maxHeapBytes:
		l.stop(fmt.Errorf("the script was stopped after taking %d MiB of memory", maxHeapBytes>>20))
	}
	return l.Context.Done()
}

// repeat is string.rep, which could otherwise take any amount of memory in one call.
func repeat(state *lua.LState) int {
	text, count := state.CheckString(1), max(state.CheckInt(2), 0)
	if text != "" && count > maxStringBytes/len(text) {
		state.RaiseError("%v", errLongString)
	}
	state.Push(lua.LString(strings.Repeat(text, count)))
	return 1
}
