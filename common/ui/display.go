package ui

import (
	"github.com/cairn/cairn/common/host"
	"github.com/cairn/cairn/common/input"
)

// display is what a layer needs of a window.
type display interface {
	Size() (width, height int)
	Scale() float32
	SetCursor(input.Cursor)
	Clipboard() string
	SetClipboard(string)
	delta() float32 // seconds since the frame before
}

type hostDisplay struct {
	*host.Window
	host *host.Host
}

func (d hostDisplay) delta() float32 { return d.host.Delta }

// fixedDisplay stands in for a window in tests.
type fixedDisplay struct {
	width, height int
	scale         float32
	cursor        input.Cursor
	clipboard     string
}

func (d *fixedDisplay) Size() (width, height int)    { return d.width, d.height }
func (d *fixedDisplay) Scale() float32               { return d.scale }
func (d *fixedDisplay) SetCursor(shape input.Cursor) { d.cursor = shape }
func (d *fixedDisplay) Clipboard() string            { return d.clipboard }
func (d *fixedDisplay) SetClipboard(text string)     { d.clipboard = text }
func (d *fixedDisplay) delta() float32               { return briefFrame }
