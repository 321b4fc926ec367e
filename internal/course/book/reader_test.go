//go:build unix

package book

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// The two versions of long.txt differ in their first and last lines, so a diff folds the middle away.
var (
	middle           = strings.Repeat("\tsame()\n\n", 5)
	oldLong, newLong = "func old() {\n" + middle + "} // old\n", "func now() {\n" + middle + "} // now\n"
)

// These checks need to know the text of the pages, so they use the small course.
func TestSearchAndCopyInChromium(t *testing.T) {
	inChromium(t, func() (Site, error) {
		files := searchable()
		files["steps/01-camera/long.txt"], files["steps/08-effects/long.txt"] = oldLong, newLong
		return Build(smallCourse(t, files))
	}, map[string]func(*testing.T, *browser, string){
		"search": checkSearch, "buttons": checkCopyButtons, "selections": checkSelections, "links": checkSnippetLinks,
		"changed words": checkChangedWords,
	})
}

func checkSearch(t *testing.T, b *browser, root string) {
	const enter, escape, down, slash = 13, 27, 40, 191
	search := func(query string) string {
		b.open(root + "steps/08-effects/1-sparks.html")
		b.click("input[type=search]")
		b.typeText(query)
		b.await(`!$(".results").hidden`)
		return eval[string](b, `$$(".results b").map((title) => title.textContent).join()`)
	}
	for query, want := range map[string]string{
		"Depth Bias": "Depth bias,Stripes", "fences": "Fence", "acne shadow": "Depth bias", "-off": "Stripes",
		"camera.view": "Camera.View", "haze": "haze", "nowhere": "", "(*[\\": "",
	} {
		assert.Equal(t, want, search(query), query)
	}

	search("fence")
	assert.Contains(t, eval[string](b, `$(".results a").textContent`), "waits on a <fence>.")
	b.press("Escape", escape)
	assert.False(t, eval[bool](b, `$(".results").checkVisibility()`))
	b.press("/", slash)
	assert.Equal(t, "search", eval[string](b, `document.activeElement.type`))
	b.follow(func() { b.press("Enter", enter) })
	assert.Equal(t, root+"docs/glossary.html#fence", eval[string](b, `location.href`))

	b.resize(phoneWidth, true)
	search("haze")
	b.press("ArrowDown", down)
	assert.True(t, eval[bool](b, `document.activeElement == $(".results a")`))
	assert.EqualValues(t, phoneWidth, eval[float64](b, `$(".results").offsetWidth`))
	b.follow(func() { b.click(".results a") })
	assert.Contains(t, eval[string](b, `$(".marked").textContent`), "Haze fades.")
}

func checkCopyButtons(t *testing.T, b *browser, root string) {
	for address, want := range map[string]string{
		"steps/08-effects/1-sparks.html":        "func draw() {\n\tclear()\n\n\tpaint(2)\n",
		"steps/08-effects/2-smoke.html":         "func draw() {\n\tclear()\n\n\tpaint(2)\n}\n\nfunc last() {}\n",
		"source/steps/08-effects/long.txt.html": newLong,
	} {
		b.open(root + address)
		b.click("button.copy")
		b.await(`$("button.copy").textContent == "Copied"`)
		assert.Equal(t, want, b.clipboard(), address)
	}
}

func checkSelections(t *testing.T, b *browser, root string) {
	const diff, atStart, atEnd = `[id="long.txt"] `, 0.02, 0.95
	copied := func(first, last string) string {
		b.place(last, atEnd) // which brings both ends into view
		b.drag(b.place(first, atStart), b.place(last, atEnd))
		defer eval[bool](b, `getSelection().removeAllRanges(), true`)
		return b.copySelection() + "\n"
	}
	const oldFirst, oldLast = diff + `.old[data-n="1"]`, diff + `.old[data-n="12"]`
	const newFirst, newLast = diff + `.new[data-n="1"]`, diff + `.new[data-n="12"]`
	b.open(root + "steps/08-effects/changes.html")
	assert.Equal(t, "4 unchanged lines", eval[string](b, `$('`+diff+`.lines summary').textContent`))
	assert.Equal(t, newLong, copied(newFirst, newLast), "the new column")
	assert.Equal(t, oldLong, copied(oldFirst, oldLast), "the old column")
	b.click("button.unify")
	assert.Equal(t, newLong, copied(oldFirst, newLast), "one column")
	assert.Equal(t, "func old() {\n", copied(oldFirst, oldFirst), "a deleted line alone")

	b.open(root + "source/steps/08-effects/long.txt.html")
	assert.Equal(t, newLong, copied("#L1", "#L12"), "a source page")
	b.open(root + "steps/08-effects/1-sparks.html")
	assert.Equal(t, "func draw() {\n\tclear()\n\n\tpaint(2)\n", copied(".hunk .line", ".hunk .new"), "an edit")
}

func checkSnippetLinks(t *testing.T, b *browser, root string) {
	b.open(root + "steps/08-effects/2-smoke.html")
	b.follow(func() { b.click(".code figcaption a") })
	assert.Equal(t, "3,4,5,6,7,11", eval[string](b, `$$(".marked").map((line) => line.dataset.n).join()`))
	assert.Equal(t, "sticky", eval[string](b, `getComputedStyle($(".file > header")).position`), "the file's name stays in view")
}

// A browser writes a <mark> in black, which cannot be read on a dark page.
func checkChangedWords(t *testing.T, b *browser, root string) {
	b.prefer("dark")
	for _, address := range []string{"steps/08-effects/1-sparks.html", "steps/08-effects/changes.html"} {
		b.open(root + address)
		assert.Equal(t, eval[string](b, `getComputedStyle($(".line mark").parentElement).color`),
			eval[string](b, `getComputedStyle($(".line mark")).color`), address)
	}
}
