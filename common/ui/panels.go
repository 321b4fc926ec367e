package ui

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/cairn/cairn/common/internal/uiprobe"
)

// Panel is a window that docks at a side of the scene.
type Panel struct {
	Name   string // its title, which no other panel may have
	Dock   Side   // panels on one side are tabs, with the first in front
	Hidden bool   // until it is chosen in the View menu
	Build  func() // makes its widgets; called only while they can be seen
}

type panel struct {
	Panel
	open   bool
	docked bool
	raise  bool // bring its tab to the front
}

type menu struct {
	name   string
	builds []func()
}

const viewMenu = "View"

// Attach adds a panel, and lays all of them out afresh.
func (l *Layer) Attach(p Panel) {
	l.dock.panels = append(l.dock.panels, &panel{Panel: p, open: !p.Hidden})
	l.dock.arranged = false
}

// Show opens the panel of that name and brings it to the front.
func (l *Layer) Show(name string) {
	for _, p := range l.dock.panels {
		if p.Name == name {
			p.open, p.raise = true, true
		}
	}
}

// AttachMenu adds a menu to the main bar, or items to the menu of that name.
// The layer ends the View menu with its panels.
func (l *Layer) AttachMenu(name string, build func()) {
	i := slices.IndexFunc(l.menus, func(m menu) bool { return m.name == name })
	if i < 0 {
		i, l.menus = len(l.menus), append(l.menus, menu{name: name})
	}
	l.menus[i].builds = append(l.menus[i].builds, build)
}

func (l *Layer) buildMenus() {
	if !imgui.BeginMainMenuBar() {
		return
	}
	hasView := false
	for _, m := range l.menus {
		l.buildMenu(m)
		hasView = hasView || m.name == viewMenu
	}
	if !hasView {
		l.buildMenu(menu{name: viewMenu})
	}
	imgui.EndMainMenuBar()
}

func (l *Layer) buildMenu(m menu) {
	if uiprobe.Wanted() {
		uiprobe.At("menu/"+m.name, imgui.CursorScreenPos().Add(imgui.Vec2{X: imgui.FontSize(), Y: imgui.FrameHeight() / 2}))
	}
	if !imgui.BeginMenu(m.name) {
		return
	}
	for _, build := range m.builds {
		l.run(build)
	}
	if m.name == viewMenu {
		if len(m.builds) > 0 {
			imgui.Separator()
		}
		l.buildViewItems()
	}
	imgui.EndMenu()
}

func (l *Layer) buildViewItems() {
	if imgui.BeginMenu("Panels") {
		for _, p := range l.dock.panels {
			if imgui.MenuItemBoolPtr(p.Name, "", &p.open) {
				p.raise = p.open
			}
			uiprobe.Item("view/" + p.Name)
		}
		imgui.EndMenu()
	}
	uiprobe.Item("view/panels")
	if imgui.MenuItemBool("Reset layout") {
		for _, p := range l.dock.panels {
			p.open = !p.Hidden
		}
		l.dock.arranged = false
	}
	uiprobe.Item("view/reset")
	if imgui.MenuItemBoolV("Hide everything", "H", false, true) {
		l.hidden = true
	}
}

func (l *Layer) buildPanels() {
	l.dock.build()
	for _, p := range l.dock.panels {
		if !p.open {
			continue
		}
		closer := &p.open
		if p.docked {
			closer = nil // A cross on each tab would leave too little room for their names.
		}
		visible := imgui.BeginV(p.Name, closer, imgui.WindowFlagsNoFocusOnAppearing|imgui.WindowFlagsNoCollapse)
		p.docked = imgui.IsWindowDocked()
		if uiprobe.Wanted() { // after Begin, the last item is the tab or the title
			uiprobe.At("panel/"+p.Name, imgui.ItemRectMin().Add(imgui.Vec2{X: imgui.FontSize(), Y: imgui.FrameHeight() / 2}))
		}
		if p.raise {
			p.raise = !raiseWindow()
		}
		if visible && p.Build != nil {
			l.run(p.Build)
		}
		imgui.End()
	}
}

// raiseWindow brings the current window to the front. It fails in the frame in
// which the window is docked, when it has no tab yet.
func raiseWindow() bool {
	window := imgui.InternalCurrentWindowRead()
	node := window.DockNode()
	if node.CData == nil {
		imgui.SetWindowFocus()
		return true
	}
	tabs := node.TabBar()
	if tabs.CData == nil || imgui.InternalTabBarFindTabByID(tabs, window.TabId()).CData == nil {
		return false
	}
	tabs.SetNextSelectedTabId(window.TabId())
	return true
}
