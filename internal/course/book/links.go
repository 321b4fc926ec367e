package book

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"strings"
)

// href returns an address as a link must spell it.
func href(address string) string { return (&url.URL{Path: address}).String() }

func documentAddress(name string) string {
	if path.Base(name) == "README.md" {
		return path.Join(path.Dir(name), "index.html")
	}
	return strings.TrimSuffix(name, ".md") + ".html"
}

func sourceAddress(name string) string { return "source/" + name + ".html" }

// promise returns the address of the page for a file or folder, and sees to it
// that there will be one.
func (b *builder) promise(name string) string {
	if !b.promised[name] {
		b.promised[name] = true
		b.owed = append(b.owed, name)
	}
	if path.Ext(name) == ".md" {
		return documentAddress(name)
	}
	return sourceAddress(name)
}

// locate returns the path that a relative link in a file leads to.
func (b *builder) locate(from, link string) (string, error) {
	name := from
	if strings.HasPrefix(link, "/") {
		name = path.Join(".", link)
	} else if link != "" {
		name = path.Join(path.Dir(from), link)
	}
	if !fs.ValidPath(name) {
		return "", fmt.Errorf("%s: the link %s leads out of the repository", from, link)
	}
	if _, err := os.Stat(b.course.Abs(name)); err != nil {
		return "", fmt.Errorf("%s: broken link %s: there is no %s", from, link, name)
	}
	return name, nil
}

// follow returns what a link in a file becomes in the book, and the path that
// it leads to. A link to another site is kept, and has no path.
func (b *builder) follow(from, link string) (inBook, name string, err error) {
	target, err := url.Parse(link)
	if err != nil {
		return "", "", fmt.Errorf("%s: %w", from, err)
	}
	if target.Scheme != "" || target.Host != "" {
		return link, "", nil
	}
	if name, err = b.locate(from, target.Path); err != nil {
		return "", "", err
	}
	if name == "." || b.isStep(name) { // as a forge would, show the folder's page
		name = path.Join(name, "README.md")
	}
	var address string
	if isPicture(name) {
		address, err = b.addPicture(name)
	} else {
		address = b.promise(name)
	}
	return (&url.URL{Path: address, Fragment: target.Fragment}).String(), name, err
}

// embed is follow for what a page loads by itself.
func (b *builder) embed(from, link string) (inBook, name string, err error) {
	inBook, name, err = b.follow(from, link)
	if err == nil && !isPicture(name) {
		err = fmt.Errorf("%s: %s is not a picture in the repository, and the book loads nothing else", from, link)
	}
	return inBook, name, err
}

func (b *builder) isStep(name string) bool {
	step, err := b.course.Step(name)
	return err == nil && step.Path() == name
}
