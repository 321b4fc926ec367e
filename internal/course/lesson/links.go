package lesson

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/cairn/cairn/internal/course"
)

var (
	inlineCode = regexp.MustCompile("``.*?``|`[^`]*`|<!--.*?-->")
	linkForms  = []*regexp.Regexp{
		regexp.MustCompile(`\]\(\s*<([^>]+)>`),                      // [text](<a b>)
		regexp.MustCompile(`\]\(\s*((?:[^\s()<]|\([^\s()]*\))+)`),   // [text](target "title")
		regexp.MustCompile(`^\s*\[[^^\]][^\]]*\]:\s*<?([^\s>]+)`),   // [label]: target
		regexp.MustCompile(`\b(?:src|href)\s*=\s*["']([^"']+)["']`), // HTML
	}
	elsewhere = regexp.MustCompile(`^([a-zA-Z][a-zA-Z0-9+.-]*:|//)`)

	heading    = regexp.MustCompile(`^#{1,6}\s+(.*?)[\s#]*$`)
	notInSlug  = regexp.MustCompile(`\]\([^)]*\)|[^\pL\pN _-]`)
	htmlAnchor = regexp.MustCompile(`\b(?:id|name)\s*=\s*["']([^"']+)["']`)
)

// checkLinks follows each relative link and image of each Markdown file.
func checkLinks(c *course.Course) ([]Problem, error) {
	paths, err := markdownFiles(c)
	if err != nil {
		return nil, err
	}
	var problems []Problem
	for _, name := range paths {
		p, err := readPage(c, name)
		if err != nil {
			return nil, err
		}
		for i, line := range p.prose {
			line = inlineCode.ReplaceAllString(line, "code")
			for _, form := range linkForms {
				for _, match := range form.FindAllStringSubmatch(line, -1) {
					if err := follow(c, p, match[1]); err != nil {
						problems = append(problems, problemf(name, i+1, "broken link %s: %v", match[1], err))
					}
				}
			}
		}
	}
	return problems, nil
}

// markdownFiles passes over the folders that .gitignore names as /folder/,
// which hold output and the learner's own work.
func markdownFiles(c *course.Course) ([]string, error) {
	gitignore, _ := os.ReadFile(c.Abs(".gitignore")) // without one, nothing is ignored
	ignored := append(strings.Fields(string(gitignore)), "/.git/")
	var paths []string
	err := fs.WalkDir(os.DirFS(c.Root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains(ignored, "/"+name+"/"):
			return fs.SkipDir
		case !entry.IsDir() && path.Ext(name) == ".md":
			paths = append(paths, name)
		}
		return nil
	})
	return paths, err
}

func follow(c *course.Course, from page, link string) error {
	if elsewhere.MatchString(link) {
		return nil
	}
	target, err := url.Parse(link)
	if err != nil {
		return err
	}
	name, inside := from.path, true
	if target.Path != "" {
		name, inside = resolve(from.path, target.Path)
	}
	if !inside {
		return fmt.Errorf("%s is outside the repository", name)
	}
	if _, err := os.Stat(c.Abs(name)); err != nil {
		return fmt.Errorf("there is no %s", name)
	}
	if target.Fragment == "" || path.Ext(name) != ".md" {
		return nil
	}
	to, err := readPage(c, name)
	if err == nil && !to.anchors()[target.Fragment] {
		err = fmt.Errorf("%s has no such heading", name)
	}
	return err
}

// anchors returns what may follow a # in a link to the page, by GitHub's rule:
// lower case, no punctuation, hyphens for spaces, and a number for a repeat.
func (p page) anchors() map[string]bool {
	anchors := map[string]bool{}
	for _, line := range p.prose {
		for _, match := range htmlAnchor.FindAllStringSubmatch(line, -1) {
			anchors[match[1]] = true
		}
		if match := heading.FindStringSubmatch(line); match != nil {
			slug := strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-")
			anchor := slug
			for n := 1; anchors[anchor]; n++ {
				anchor = fmt.Sprintf("%s-%d", slug, n)
			}
			anchors[anchor] = true
		}
	}
	return anchors
}
