package ui

import (
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/stretchr/testify/assert"
)

func TestAShortWindowFoldsTheLowerRightPanels(t *testing.T) {
	r := newRig(t, 960, 540)
	var upper float32
	r.Attach(Panel{Name: "Inspector", Dock: Right, Build: func() { upper = imgui.WindowHeight() }})
	r.Attach(Panel{Name: "Shadows", Dock: RightBottom})
	expect := func(fraction float32, when string) {
		r.settle()
		r.step(3)
		assert.InDelta(t, fraction, upper/float32(r.window.height), 0.05, when)
	}
	expect(0.9, "at first")
	r.click(xy(720, 520))
	expect(0.6, "after a click on the tab")
	r.click(xy(300, 300))
	expect(0.9, "after a click on the scene")
	r.Show("Shadows")
	expect(0.6, "after Show")
	r.click(xy(300, 300))
	r.window.height = 720
	expect(0.6, "in a tall window")
}

func TestFourTabsFitOnTheRight(t *testing.T) {
	r := newRig(t, 960, 540)
	var tabs, room float32
	r.Attach(Panel{Name: "Inspector", Dock: Right, Build: func() {
		if bar := imgui.InternalCurrentWindowRead().DockNode().TabBar(); bar.CData != nil {
			tabs, room = bar.WidthAllTabsIdeal(), imgui.WindowWidth()
		}
	}})
	for _, name := range []string{"Scene", "Passes", "Material"} {
		r.Attach(Panel{Name: name, Dock: Right})
	}
	r.step(5)
	assert.Less(t, tabs, room)
}
