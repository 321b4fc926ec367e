package steptest

import (
	"image/color"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// prologue is the step that has no courtyard, and only the basic flags.
const prologue = "00-vulkan"

func TestThePrologueIsPlainVulkan(t *testing.T) {
	packages, err := exec.Command("go", "list", "-deps", checkout.Abs("steps/"+prologue)).Output()
	require.NoError(t, err)
	assert.Contains(t, string(packages), "/common/vk\n")
	assert.NotRegexp(t, "/common/(gpu|host)", string(packages))
}

func TestThePrologueDrawsTheSameAfterAResize(t *testing.T) {
	args := []string{"-headless", "-validate", "-frames", "12"}
	want, _ := start(t, prologue, nil, append(args, "-size", "96x64")...).result()
	// With no PATH there is no shader compiler, and none should be needed.
	got, stats := start(t, prologue, []string{"PATH="}, append(args, "-size", "40x50", "-resize", "96x64")...).result()
	assert.True(t, assert.ObjectsAreEqual(want, got), "the pictures differ")
	assert.Equal(t, 12, stats.Frames)
	assert.Equal(t, map[string]uint64{"swapchains": 2, "acquire_semaphores": 2, "present_semaphores": 3}, stats.Counters)
}

// A window's images have blue first, and a headless run's have red first.
func TestThePrologueEncodesItsBackgroundToSRGB(t *testing.T) {
	check := func(env []string, args ...string) {
		shot, _ := start(t, prologue, env, append(args, "-validate", "-frames", "2", "-size", "64x36")...).result()
		got, want := shot.NRGBAAt(0, 0), color.NRGBA{R: 39, G: 53, B: 75} // 255 * (1.055 * linear^(1/2.4) - 0.055)
		assert.InDeltaSlice(t, []uint8{want.R, want.G, want.B}, []uint8{got.R, got.G, got.B}, 1)
	}
	check(nil, "-headless")
	check(newDesktop(t).env)
}

func TestThePrologueFailsInOneLine(t *testing.T) {
	for _, test := range []struct {
		env  []string
		args string
		code int
		want string
	}{
		{nil, "", 1, "no display"},
		{[]string{"VK_ICD_FILENAMES=/none.json", "VK_DRIVER_FILES=/none.json"}, "-headless", 1, "no Vulkan driver"},
		{[]string{"VK_LAYER_PATH=/none"}, "-headless -validate", 1, "validation layer is not installed"},
		{nil, "-headless -validate -gpu abacus", 1, `"abacus"`},
		{nil, "-headless -stats gone/stats.json", 1, "no folder gone"},
		{nil, "-size 0x10", 2, "-size"},
		{nil, "-frames 0", 2, "at least 1"},
		{nil, "-resize 9x9", 2, "needs -headless"},
		{nil, "stray", 2, "stray"},
	} {
		p := start(t, prologue, test.env, strings.Fields(test.args)...)
		assert.Equal(t, test.code, p.exitCode(), test.args)
		assert.Regexp(t, "^"+prologue+": .*"+regexp.QuoteMeta(test.want)+".*\n$", p.said())
	}
}
