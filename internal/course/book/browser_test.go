//go:build unix

package book

import (
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	phoneWidth   = 375
	desktopWidth = 1440
	lessonPage   = "steps/02-lights/index.html"
	changesPage  = "steps/02-lights/changes.html"
)

func TestInChromium(t *testing.T) {
	if os.Getenv("CAIRN_FULL") != "1" {
		t.Skip("slow; CAIRN_FULL=1 runs it")
	}
	site, err := realBook()
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, site.Save(dir))
	root := "file://" + href(dir) + "/"
	b := startChromium(t)

	checkSlider(t, b, root)
	checkThemes(t, b, root)
	checkDiff(t, b, root)
	checkWidths(t, b, root, site)

	assert.Empty(t, b.faults)
	assert.Contains(t, b.requests, root+"theme/book.js")
	for _, request := range b.requests {
		assert.True(t, strings.HasPrefix(request, root), request)
	}
}

func checkSlider(t *testing.T, b *browser, root string) {
	shown := func() float64 { // the percentage of the earlier picture that is not clipped away
		return eval[float64](b, `100 - parseFloat(getComputedStyle($(".before")).clipPath.split(" ")[1])`)
	}
	b.resize(desktopWidth, false)
	b.open(root + lessonPage)
	assert.InDelta(t, 50, shown(), 0.5)

	b.mouse("mousePressed", b.place(".slider", 0.5))
	b.mouse("mouseMoved", b.place(".slider", 0.2))
	assert.InDelta(t, 20, shown(), 0.5, "a drag")
	b.mouse("mouseReleased", b.place(".slider", 0.2))
	b.call("Input.dispatchMouseEvent", `"type": "mouseMoved", `+b.place(".slider", 0.9))
	assert.InDelta(t, 20, shown(), 0.5, "after letting go")

	const tab, right, end = 9, 39, 35
	b.open(root + changesPage)
	for presses := 0; !eval[bool](b, `document.activeElement.type == "range"`); presses++ {
		require.Less(t, presses, 100, "Tab never reaches the slider")
		b.press("Tab", tab)
	}
	b.press("ArrowRight", right)
	assert.InDelta(t, 51, shown(), 0.1)
	b.press("End", end)
	assert.InDelta(t, 100, shown(), 0.1)

	b.resize(phoneWidth, true)
	b.open(root + lessonPage)
	b.swipe(b.place(".slider", 0.3), b.place(".slider", 0.6), b.place(".slider", 0.8))
	assert.InDelta(t, 80, shown(), 0.5, "a swipe")
}

func checkThemes(t *testing.T, b *browser, root string) {
	dark := func() bool {
		return eval[bool](b, `getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128`)
	}
	b.resize(desktopWidth, false)
	b.open(root + "index.html")
	b.prefer("dark")
	assert.True(t, dark())
	b.prefer("light")
	assert.False(t, dark())
	b.click("button.theme")
	assert.True(t, dark())
	b.open(root + lessonPage)
	assert.True(t, dark(), "the choice lasts")
	b.click("button.theme")
	assert.False(t, dark())
}

func checkDiff(t *testing.T, b *browser, root string) {
	beside := func() bool {
		return eval[bool](b, `{
			const block = $(".lines[data-change=changed] .edit:has(.old[data-n]):has(.new[data-n])");
			const [before, after] = [".old[data-n]", ".new[data-n]"].map((side) => block.querySelector(side).getBoundingClientRect());
			before.right <= after.left
		}`)
	}
	b.resize(desktopWidth, false)
	b.open(root + changesPage)
	assert.True(t, beside())
	assert.True(t, eval[bool](b, `$$(".diffs > details > [data-change=changed] > div").every((block) => {
		const tops = (side) => [...block.querySelectorAll(side)].map((cell) => cell.offsetTop).join();
		return tops(".old") == tops(".new");
	})`), "the rows of the two columns are level")
	b.click("button.unify")
	assert.False(t, beside())
	b.click("button.fold")
	assert.Zero(t, eval[float64](b, `$$(".diffs > [open]").length`))
	b.click(".overview a[data-change]")
	assert.True(t, eval[bool](b, `$(".diffs > details").open`))

	b.resize(phoneWidth, true)
	b.open(root + changesPage)
	assert.False(t, beside())
}

// checkWidths opens every page on a phone, but only one in some of the hundreds of source pages.
func checkWidths(t *testing.T, b *browser, root string, site Site) {
	const sourcesToOne = 25
	b.resize(phoneWidth, true)
	for i, address := range slices.Sorted(maps.Keys(site)) {
		if path.Ext(address) != ".html" || strings.HasPrefix(address, "source/") && i%sourcesToOne != 0 {
			continue
		}
		b.open(root + href(address))
		assert.EqualValues(t, phoneWidth, eval[float64](b, `document.documentElement.scrollWidth`), "the width of %s", address)
		assert.True(t, eval[bool](b, `[...document.images].every((image) => image.naturalWidth > 0)`), "the pictures of %s", address)
	}
}
