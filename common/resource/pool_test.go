package resource_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/resource"
)

// pools has files whose values come from outside, and values that are each made from one file.
type pools struct {
	files, made resource.Pool[string, int]
	freed       []int
}

// loading is the value of a file that is not whole yet.
const loading = 100

func newPools() *pools {
	p := &pools{}
	p.made.Bytes = func(value int) uint64 { return uint64(value) }
	p.made.Free = func(_ string, value int) { p.freed = append(p.freed, value) }
	p.made.Build = func(key string, needs *resource.Needs) (int, error) {
		source := resource.Need(needs, &p.files, key[:1]).Value
		if source == loading {
			return 0, resource.ErrPending
		}
		if source < 0 {
			return 0, errors.New(key + " is broken")
		}
		return 10 * source, nil
	}
	return p
}

func (p *pools) write(file string, value int) {
	p.files.Lookup(file).Replace(value)
	p.made.Refresh()
}

func TestAValueIsBuiltOnceAndFreedWithItsLastUser(t *testing.T) {
	p := newPools()
	file := p.files.Acquire("a")
	p.write("a", 1)
	first, second := p.made.Acquire("a1"), p.made.Acquire("a1")
	file.Release()
	assert.Same(t, first, second)
	assert.Equal(t, []uint64{2, 1}, []uint64{p.made.Requests, p.made.Builds})

	first.Release()
	assert.Empty(t, p.freed)
	assert.Same(t, file, p.files.Lookup("a"), "A value keeps what it was made from.")
	second.Release()
	assert.Equal(t, []int{10}, p.freed)
	assert.Nil(t, p.files.Lookup("a"))
}

func TestAFailedRebuildIsReportedOnceAndOnlyToItsUsers(t *testing.T) {
	p, before := newPools(), notice.Count()
	kept, dropped := p.made.Acquire("a1"), p.made.Acquire("a2")
	p.write("a", -1)
	dropped.Release()
	p.made.Report()
	p.made.Report()
	require.EqualError(t, kept.Err, "a1 is broken")
	assert.Equal(t, before+1, notice.Count())
}

func TestAPendingRebuildKeepsTheOldValueSilently(t *testing.T) {
	p, before := newPools(), notice.Count()
	h := p.made.Acquire("a1")
	p.write("a", 1)
	p.write("a", loading)
	p.made.Report()
	assert.True(t, h.Pending())
	assert.Equal(t, []int{10, before}, []int{h.Value, notice.Count()})

	p.write("a", 2)
	assert.False(t, h.Pending())
	assert.Equal(t, 20, h.Value)
}

func TestAValueOutlastsThoseThatWereBuiltFromIt(t *testing.T) {
	p, broken := newPools(), false
	top := resource.Pool[string, int]{Build: func(key string, needs *resource.Needs) (int, error) {
		if broken {
			return 0, errors.New("broken")
		}
		return resource.Need(needs, &p.made, key).Value, nil
	}}
	h := top.Acquire("a1")
	p.write("a", 1)
	top.Refresh()
	p.freed, broken = nil, true
	for _, value := range []int{2, 3} {
		p.write("a", value)
		top.Refresh()
	}
	assert.Equal(t, 10, h.Value)
	assert.Equal(t, []int{20}, p.freed, "Nothing was built from the second value.")
	h.Release()
	assert.Equal(t, []int{20, 10, 30}, p.freed)
	assert.Nil(t, p.files.Lookup("a"))
}

// A value follows its own file and no other, survives a failed rebuild, and lets go of that file in the end.
func TestPoolsFollowAModel(t *testing.T) {
	p, r := newPools(), rand.New(rand.NewPCG(4, 4))
	var held []*resource.Handle[string, int]
	want := map[string]int{}
	for range 2000 {
		file, value := string(rune('a'+r.IntN(3))), r.IntN(9)-2
		switch action := r.IntN(3); {
		case action == 0 && len(held) < 8:
			h := p.made.Acquire(fmt.Sprint(file, r.IntN(2)))
			if held = append(held, h); h.Users == 1 {
				want[h.Key] = 10 * max(p.files.Lookup(file).Value, 0)
			}
		case action == 1 && len(held) > 0:
			held[0].Release()
			held = held[1:]
		case p.files.Lookup(file) != nil:
			builds := p.made.Builds
			for key := range p.made.All() {
				if key[:1] == file && value >= 0 {
					want[key], builds = 10*value, builds+1
				}
			}
			p.write(file, value)
			require.Equal(t, builds, p.made.Builds)
		}
		for _, h := range held {
			require.Equal(t, want[h.Key], h.Value, h.Key)
		}
		saved := 0
		for _, h := range p.made.All() {
			saved += (h.Users - 1) * h.Value
		}
		require.EqualValues(t, saved, p.made.BytesSaved)
	}
	for _, h := range held {
		h.Release()
	}
	assert.Empty(t, maps.Collect(p.made.All()))
	assert.Empty(t, maps.Collect(p.files.All()))
}
