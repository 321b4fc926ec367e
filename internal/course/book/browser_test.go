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
	laptopWidth  = 1100
	desktopWidth = 1440
	lessonPage   = "steps/02-lights/index.html"
	changesPage  = "steps/02-lights/changes.html"
)

// inChromium saves a book, and runs each check on it in one browser. The checks get the URL of the book's folder.
func inChromium(t *testing.T, build func() (Site, error), checks map[string]func(t *testing.T, b *browser, root string)) {
	if os.Getenv("CAIRN_FULL") != "1" {
		t.Skip("slow; CAIRN_FULL=1 runs it")
	}
	site, err := build()
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, site.Save(dir))
	root := "file://" + href(dir) + "/"
	b := startChromium(t)
	for _, name := range slices.Sorted(maps.Keys(checks)) {
		t.Run(name, func(t *testing.T) {
			b.t = t
			b.resize(desktopWidth, false)
			checks[name](t, b, root)
		})
	}
	assert.Empty(t, b.faults)
	for _, request := range b.requests {
		assert.True(t, strings.HasPrefix(request, root) || strings.HasPrefix(request, "data:"), request) // The browser draws its own controls from data.
	}
}

func TestTheCourseInChromium(t *testing.T) {
	inChromium(t, realBook, map[string]func(*testing.T, *browser, string){
		"slider": checkSlider, "themes": checkThemes, "diff": checkDiff, "folds": checkFolds, "outline": checkOutline, "phone": checkPhone,
	})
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
	b.swipe(`"x": 60, "y": 400`, `"x": 62, "y": 394`, `"x": 64, "y": 380`, `"x": 66, "y": 340`)
	assert.True(t, eval[bool](b, `scrollY > 0 && document.elementFromPoint(60, 340) == $(".slider")`), "a finger on the slider scrolls the page")
	assert.InDelta(t, 50, shown(), 0.1, "and leaves the slider alone")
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

func checkFolds(t *testing.T, b *browser, root string) {
	const first, second = ".diffs > :nth-child(1)", ".diffs > :nth-child(2)"
	belowBar := func(selector string) float64 {
		return eval[float64](b, `$("`+selector+`").getBoundingClientRect().top - $(".bar").offsetHeight`)
	}
	for _, width := range []int{phoneWidth, desktopWidth} {
		b.resize(width, width == phoneWidth)
		b.open(root + changesPage)
		intoFirst := func() {
			eval[bool](b, `$("`+first+`").scrollIntoView(), scrollBy(0, $("`+first+`").offsetHeight / 2), true`)
		}
		intoFirst()
		assert.InDelta(t, 0, belowBar(first+" > summary"), 2, "the file's name is pinned")
		b.click(first + " a.next")
		assert.InDelta(t, 0, belowBar(second), 2, "the link leads to the next file")

		intoFirst()
		b.click(first + " > summary .path")
		assert.InDelta(t, 0, belowBar(first), 2, "a folded file stays in view")
		place := belowBar(second)
		assert.InDelta(t, 60, place, 30, "and the next comes up under it")

		b.follow(func() { b.click(second + " > summary a") })
		b.follow(func() { eval[bool](b, `setTimeout(() => history.back()) > 0`) })
		assert.True(t, eval[bool](b, `!$("`+first+`").open && $("`+second+`").open`), "Back remembers the folds")
		assert.InDelta(t, place, belowBar(second), 2, "and the place")
		b.open(root + lessonPage)
	}
}

func checkOutline(t *testing.T, b *browser, root string) {
	for _, width := range []int{phoneWidth, laptopWidth, desktopWidth} {
		b.resize(width, width == phoneWidth)
		b.open(root + "docs/contributing.html")
		outline := ".outline"
		if width < desktopWidth {
			outline = ".pinned-outline"
			b.click(outline + " summary")
		}
		b.click(outline + ` a[href$="#generated-files"]`)
		b.await(`$(".here").textContent == "Generated files"`)
		assert.True(t, eval[bool](b, `{
			const box = $("#generated-files").getBoundingClientRect();
			document.elementFromPoint(box.left + 5, box.top + 5) == $("#generated-files")
		}`), "nothing covers the heading at %d pixels", width)
	}
}

// checkPhone opens every page, but only one in some of the hundreds of source pages.
func checkPhone(t *testing.T, b *browser, root string) {
	const sourcesToOne = 25
	site, _ := realBook()
	b.resize(phoneWidth, true)
	for i, address := range slices.Sorted(maps.Keys(site)) {
		if path.Ext(address) != ".html" || strings.HasPrefix(address, "source/") && i%sourcesToOne != 0 {
			continue
		}
		b.open(root + href(address))
		assert.EqualValues(t, phoneWidth, eval[float64](b, `document.documentElement.scrollWidth`), "the width of %s", address)
		for what, condition := range map[string]string{
			"pictures load":           `[...document.images].every((image) => image.naturalWidth > 0)`,
			"no code is cut off":      `$$(".lines").every((code) => code.scrollWidth <= code.clientWidth)`,
			"diagrams can be read":    `$$(".diagram img").every((image) => image.width >= 0.8 * Math.min(image.getAttribute("width"), 720))`,
			"the search box is there": `$("input[type=search]").offsetWidth >= 100`,
		} {
			assert.True(t, eval[bool](b, condition), "%s: %s", address, what)
		}
	}
}
