package book

import (
	"bytes"
	"html"
	"image"
	"image/jpeg"
	"image/png"
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/internal/course"
	"github.com/cairn/cairn/internal/test/coursetest"
)

var realBook = sync.OnceValues(func() (Site, error) {
	c, err := course.Find(".")
	if err != nil {
		return nil, err
	}
	return Build(c)
})

var (
	// Text in a page has its brackets and quotes escaped, so these match only in tags.
	linkAttribute = regexp.MustCompile(`<(\w+)[^<>]* (?:href|src)="([^"]*)"`)
	idAttribute   = regexp.MustCompile(` id="([^"]*)"[^<>]*>`)
)

// checkLinks follows every link of every page, as a browser would from a file.
func checkLinks(t *testing.T, site Site) {
	ids := map[string]bool{}
	for address, content := range site {
		if path.Ext(address) == ".html" {
			for _, match := range idAttribute.FindAllSubmatch(content, -1) {
				id := address + "#" + html.UnescapeString(string(match[1]))
				assert.False(t, ids[id], "%s is there twice", id)
				ids[id] = true
			}
		}
	}
	reached := map[string]bool{"index.html": true, indexAddress: true}
	for queue := []string{"index.html"}; len(queue) > 0; queue = queue[1:] {
		base := &url.URL{Scheme: "file", Path: "/book/" + queue[0]}
		for _, match := range linkAttribute.FindAllSubmatch(site[queue[0]], -1) {
			tag, link := string(match[1]), html.UnescapeString(string(match[2]))
			target, err := base.Parse(link)
			require.NoError(t, err)
			address := strings.TrimPrefix(target.Path, "/book/")
			switch {
			case tag == "base":
				base = target
			case target.Scheme != "file" || target.Host != "":
				assert.Equal(t, "a", tag, "%s loads %s", queue[0], link)
			case site[address] == nil || target.Fragment != "" && !ids[address+"#"+target.Fragment]:
				t.Errorf("%s has the broken link %s", queue[0], link)
			case !reached[address]:
				if reached[address] = true; path.Ext(address) == ".html" {
					queue = append(queue, address)
				}
			}
		}
	}
	for _, topic := range topicsOf(t, site) {
		target, err := url.Parse(topic.Link)
		require.NoError(t, err)
		assert.True(t, site[target.Path] != nil && (target.Fragment == "" || ids[target.Path+"#"+target.Fragment]), "the index has the broken link %s", topic.Link)
	}
	assert.Equal(t, slices.Sorted(maps.Keys(site)), slices.Sorted(maps.Keys(reached)), "each file can be reached from the front page")
}

func TestEveryLinkOfTheCourseResolves(t *testing.T) {
	site, err := realBook()
	require.NoError(t, err)
	checkLinks(t, site)
	for address, content := range site {
		if extension := path.Ext(address); extension == ".css" || extension == ".js" && address != indexAddress {
			assert.NotRegexp(t, `url\(|@import|https?:|fetch\(`, string(content), address)
		}
	}
}

func grey(t *testing.T, level uint8) string {
	picture := image.NewGray(image.Rect(0, 0, 16, 8))
	copy(picture.Pix, bytes.Repeat([]byte{level}, len(picture.Pix)))
	var file strings.Builder
	require.NoError(t, png.Encode(&file, picture))
	return file.String()
}

// smallCourse has a step, 08, that its README has not heard of.
func smallCourse(t *testing.T, more coursetest.Files) *course.Course {
	files := coursetest.Files{
		"README.md": "# Cairn\n\nA course.\n\n| Lesson | You build |\n| - | - |\n| [01](steps/01-camera) | an *eye* |\n\n" +
			"| Page |\n| - |\n| [Z](docs/z.md#the--stats-file-1) |\n",
		"docs/a.md":             "# A\n\n[odd](../odd%20%231.txt)\n",
		"docs/z.md":             "# Z\r\n\r\n## The `-stats` file\r\n\r\n## The `-stats` file\r\n\r\n<a href=\"a.md\">a</a> <!-- [no](gone) --> [out](https://example.com/a)\r\n",
		"odd #1.txt":            "<script>\n",
		"common/light/light.go": "// Package light shines on a [Wall].\npackage light\n",

		"steps/01-camera/README.md":      "# 01 Camera\n\n![Dark](screenshot.png)\n",
		"steps/01-camera/screenshot.png": grey(t, 0),
		"steps/01-camera/main.go":        "package main\n\nvar size = 1 < 2\n",
		"steps/01-camera/old.glsl":       "float gone;\n",

		"steps/08-effects/README.md": "# 08 Effects\n\n![Bright](screenshot.png)\n\n| File | Change | Why |\n| - | - | - |\n" +
			"| `old.glsl` | removed | not [needed](#08-effects) |\n| `main.go` | changed | larger |\n\n" +
			"See `light.go`.\n\n<!-- snippet: main.go size -->\n```go\nvar size = 1 < 3\n```\n",
		"steps/08-effects/screenshot.png": grey(t, 200),
		"steps/08-effects/main.go":        "package main\n\nvar size = 1 < 3",
		"steps/08-effects/light.go":       coursetest.Importing("main", "common/light"),
		"steps/08-effects/a b.bin":        "\x00",
	}
	maps.Copy(files, more)
	return coursetest.New(t, files)
}

func TestPages(t *testing.T) {
	site, err := Build(smallCourse(t, nil))
	require.NoError(t, err)
	checkLinks(t, site)
	assertInOrder(t, site, map[string][]string{
		"index.html": {"<p>A course.</p>", "Camera</a>", "an <em>eye</em>", "Effects</a>", "<p>Bright</p>", `rel="next" href="steps/01-camera/index.html"`},
		"steps/08-effects/index.html": {
			"pictures/steps/08-effects/screenshot.png", "pictures/steps/01-camera/screenshot.png", "Drag to compare",
			`href="steps/08-effects/changes.html#main.go"`, `href="source/steps/08-effects/light.go.html"`,
			`href="source/steps/08-effects/main.go.html?lines=3-3#L3"`, `<i class="k">var</i>`,
			`rel="prev" href="steps/01-camera/index.html"`, `rel="next" href="docs/z.html"`,
		},
		"steps/08-effects/changes.html": {
			"Package light shines", `id="old.glsl"`, "needed</a>", `<i class="t">float</i> gone`, `id="main.go"`, "larger",
			`&lt; <mark><i class="n">2</i></mark>`, `&lt; <mark><i class="n">3</i></mark>`, `id="a_b.bin"`, "not text",
		},
		"docs/z.html":                       {`href="https://example.com/a"`, `rel="next" href="docs/a.html"`},
		"source/odd #1.txt.html":            {"&lt;script&gt;"},
		"source/common/light.html":          {"shines on a Wall.", "light.go", "2 lines"},
		"contents.html":                     {"<h2>Lessons", "Effects", "<h2>Manual", "The -stats file"},
		"steps/01-camera/index.html":        {`alt="Dark" width="16" height="8"`},
		"source/steps/08-effects.html":      {"a b.bin", "1 KiB"},
		"source/steps/01-camera.html":       {`href="source/steps/01-camera/old.glsl.html"`},
		"source/common.html":                {"light/", "Package light shines"},
		"source/common/light/light.go.html": {`id="L2"`},
	})
}

// assertInOrder checks that each page holds its texts, one after another.
func assertInOrder(t *testing.T, site Site, texts map[string][]string) {
	for address, inOrder := range texts {
		rest := string(site[address])
		for _, want := range inOrder {
			var found bool
			_, rest, found = strings.Cut(rest, want)
			require.True(t, found, "%s lacks %s, or has it too early:\n%s", address, want, site[address])
		}
	}
}

func TestAFeatureIsShownWhole(t *testing.T) {
	c := smallCourse(t, nil)
	coursetest.Write(t, c.Root, coursetest.Files{
		"steps/09-post/README.md":              "# 09 Post\n\nRead `post.go` and `ssao.comp`.",
		"steps/09-post/screenshot.png":         coursetest.Read(t, c, "steps/08-effects/screenshot.png"),
		"steps/09-post/main.go":                "package main",
		"steps/09-post/post/post.go":           "// Package post blurs.\npackage post",
		"steps/09-post/post/shaders/ssao.comp": "void main() {}",
	})
	c, err := course.Find(c.Root)
	require.NoError(t, err)
	site, err := Build(c)
	require.NoError(t, err)
	checkLinks(t, site)
	assert.Regexp(t, `source/steps/09-post/post/post.go.html.*source/steps/09-post/post/shaders/ssao.comp.html`, string(site["steps/09-post/index.html"]))
	assert.Contains(t, string(site["steps/09-post/changes.html"]), `id="post/shaders/ssao.comp"`)
	assert.NotContains(t, string(site["steps/09-post/changes.html"]), `data-change="removed"`)
	assert.Contains(t, string(site["source/steps/09-post/post.html"]), "Package post blurs.")
}

// withChapters gives step 08 of the small course two chapters, with a diagram and each kind of marker.
var withChapters = coursetest.Files{
	"docs/pictures/08/flow.svg": `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 200"><title>Flow</title></svg>`,
	"steps/08-effects/draw.go":  "package main\n\nfunc draw() {\n\tclear()\n\n\tpaint(2)\n}\n\nvar between int\n\nfunc last() {}\n",
	"steps/08-effects/1-sparks.md": "# Sparks\n\n![Data flows.](../../docs/pictures/08/flow.svg)\n\n## Drawing\n\n" +
		"<!-- edit 1: draw.go draw -->\n```diff\n@@ draw.go draw @@\n func draw() {\n \tclear()\n\n-\tpaint(1)\n+\tpaint(2)\n@@ draw.go draw @@\n+// more\n```\n\n" +
		"<!-- snippet 1: early.go -->\n```go\npackage main\n```\n",
	"steps/08-effects/2-smoke.md": "# Smoke\n\n<!-- snippet: draw.go draw last -->\n```go\nfunc draw() {\n\tclear()\n\n\tpaint(2)\n}\n\nfunc last() {}\n```\n",
}

func TestChapters(t *testing.T) {
	site, err := Build(smallCourse(t, withChapters))
	require.NoError(t, err)
	checkLinks(t, site)
	assertInOrder(t, site, map[string][]string{
		"contents.html":               {"Effects", "Sparks", "Smoke"},
		"steps/08-effects/index.html": {`class="chapter" href="steps/08-effects/2-smoke.html"`, `rel="next" href="steps/08-effects/1-sparks.html"`},
		"steps/08-effects/1-sparks.html": {
			`aria-current="page">Sparks`, `<h1 id="sparks">`, `class="picture diagram"`, `width="720" height="200"`,
			`draw.go.html?lines=3-6#L3">draw.go</a> · draw`, `class="line old"`, `<mark><i class="n">1</i>`, `class="line new"`, "further down",
			"<figcaption>early.go · at the end of stage 1",
			`rel="prev" href="steps/08-effects/index.html"`, `rel="next" href="steps/08-effects/2-smoke.html"`,
		},
		"steps/08-effects/2-smoke.html": {"draw.go.html?lines=3-7,11-11#L3", `rel="next" href="docs/z.html"`},
	})
	assert.NotContains(t, string(site["steps/08-effects/1-sparks.html"]), "@@")
}

func TestALessonMayHaveACard(t *testing.T) {
	var card strings.Builder
	require.NoError(t, jpeg.Encode(&card, image.NewGray(image.Rect(0, 0, 64, 36)), nil))
	site, err := Build(smallCourse(t, coursetest.Files{"docs/pictures/08/card.jpg": card.String()}))
	require.NoError(t, err)
	assertInOrder(t, site, map[string][]string{"index.html": {"01-camera/screenshot.png", `08/card.jpg" alt="" width="64" height="36"`}})
}

func TestAStepMayBringThePictureBefore(t *testing.T) {
	site, err := Build(smallCourse(t, coursetest.Files{"steps/08-effects/before.png": grey(t, 201)}))
	require.NoError(t, err)
	page := string(site["steps/08-effects/index.html"])
	assert.Contains(t, page, "pictures/steps/08-effects/before.png")
	assert.Contains(t, page, "Both sides look the same")
}

func TestFaultsNameTheirFile(t *testing.T) {
	for _, test := range []struct{ path, content, want string }{
		{"docs/a.md", "[x](gone.md)", "docs/a.md: broken link gone.md"},
		{"docs/a.md", "[x](../../up)", "docs/a.md: the link ../../up leads out"},
		{"docs/a.md", "[x](%zz)", "docs/a.md: parse"},
		{"docs/a.md", "![x](https://example.com/a.png)", "docs/a.md: https://example.com/a.png is not a picture in the repository"},
		{"docs/a.md", `<img src="//example.com/a.png">`, "loads nothing else"},
		{"docs/a.md", "<!-- snippet: gone.go -->\n```go\n```", "there is no docs/gone.go"},
		{"steps/15-more/main.go", "package main", "cannot read steps/15-more/README.md"},
		{"steps/08-effects/screenshot.png", "words", "steps/08-effects/screenshot.png: "},
	} {
		_, err := Build(smallCourse(t, coursetest.Files{test.path: test.content}))
		assert.ErrorContains(t, err, test.want)
	}
}
