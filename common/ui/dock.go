package ui

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Side is a place in the default layout.
type Side int

// The sides. The columns run the whole height, and Bottom lies between them.
const (
	Left Side = iota
	LeftBottom
	Right
	RightBottom
	Bottom
)

// The default layout's edges, in the order in which they are cut from the window.
var edges = [...]struct {
	toward       imgui.Dir
	upper, lower Side
	points       float32 // how thick it is
	maxShare     float32 // of a small window
}{
	{imgui.DirLeft, Left, LeftBottom, 196, 0.22},
	{imgui.DirRight, Right, RightBottom, 272, 0.3},
	{imgui.DirDown, Bottom, Bottom, 124, 0.25},
}

// lowerShare is how much of a column goes to its lower panel.
const lowerShare = 0.38

// shortPoints is the height of window below which the RightBottom panels fold down to their tabs, to leave the Right ones room.
const shortPoints = 640

// dockID names the dock space. Any number but zero would do.
const dockID imgui.ID = 0xCA12

// dock arranges panels round a hole through which the scene is seen and clicked.
type dock struct {
	panels    []*panel
	arranged  bool
	nodes     [len(edges)]imgui.ID
	thickness [len(edges)]float32 // in pixels, as last set by us
	drawer    drawer
}

// drawer is the node of the RightBottom panels, if they share their column.
type drawer struct {
	node   imgui.ID
	open   bool    // The user is working in it.
	laid   bool    // The layout has brought its first panel to the front, so any later raising is the user's wish.
	height float32 // in pixels, as last set by us
}

func (d *dock) build() {
	viewport := imgui.MainViewport()
	size := viewport.WorkSize()
	size = imgui.Vec2{X: max(size.X, 1), Y: max(size.Y, 1)}
	if !d.arranged {
		d.arrange(size)
	}
	d.fit(viewport.Size())
	d.foldDrawer(size.Y)
	const flags = imgui.DockNodeFlagsPassthruCentralNode | imgui.DockNodeFlagsNoDockingOverCentralNode | imgui.DockNodeFlags(imgui.DockNodeFlagsNoCloseButton)
	imgui.DockSpaceOverViewportV(dockID, viewport, flags, &imgui.WindowClass{})
}

func (d *dock) arrange(size imgui.Vec2) {
	*d = dock{panels: d.panels, arranged: true}
	imgui.InternalDockBuilderRemoveNode(dockID)
	center := imgui.InternalDockBuilderAddNodeV(dockID, imgui.DockNodeFlags(imgui.DockNodeFlagsDockSpace))
	imgui.InternalDockBuilderSetNodeSize(center, size)
	for i, edge := range edges {
		hasUpper, hasLower := d.uses(edge.upper), d.uses(edge.lower)
		if !hasUpper && !hasLower {
			continue
		}
		d.nodes[i], center = split(center, edge.toward, edge.maxShare)
		upper, lower := d.nodes[i], d.nodes[i]
		if hasUpper && hasLower && edge.upper != edge.lower {
			lower, upper = split(d.nodes[i], imgui.DirDown, lowerShare)
		}
		if edge.lower == RightBottom && lower != upper {
			d.drawer.node = lower
		}
		d.fill(edge.upper, upper)
		d.fill(edge.lower, lower)
	}
	imgui.InternalDockBuilderFinish(dockID)
}

func split(node imgui.ID, toward imgui.Dir, share float32) (cut, rest imgui.ID) {
	imgui.InternalDockBuilderSplitNode(node, toward, share, &cut, &rest)
	return cut, rest
}

func (d *dock) uses(side Side) bool {
	return slices.ContainsFunc(d.panels, func(p *panel) bool { return p.Dock == side })
}

func (d *dock) fill(side Side, node imgui.ID) {
	if n := imgui.InternalDockBuilderGetNode(node); side != RightBottom && d.uses(side) { // Only that side has more tabs than fit, and needs the button that lists them.
		n.InternalSetLocalFlags(n.LocalFlags() | imgui.DockNodeFlags(imgui.DockNodeFlagsNoWindowMenuButton))
	}
	first := true
	for _, p := range d.panels {
		if p.Dock == side {
			imgui.InternalDockBuilderDockWindow(p.Name, node)
			p.docked, p.raise = true, p.raise || first && p.open
			first = first && !p.open
		}
	}
}

// fit sets an edge's thickness when its default changes: with the display's
// scale, or in a small window. Otherwise it stays as the user has dragged it.
func (d *dock) fit(window imgui.Vec2) {
	for i, edge := range edges {
		size := imgui.Vec2{X: max(window.X, 1), Y: max(window.Y, 1)}
		across := &size.X
		if edge.toward == imgui.DirDown {
			across = &size.Y
		}
		*across = min(Points(edge.points), *across*edge.maxShare)
		if d.nodes[i] != 0 && *across != d.thickness[i] {
			d.thickness[i] = *across
			imgui.InternalDockBuilderSetNodeSize(d.nodes[i], size)
		}
	}
}

// foldDrawer gives the drawer its height. In a short window, a click on it or a choice in the View menu opens it, and a click elsewhere folds it.
func (d *dock) foldDrawer(column float32) {
	w := &d.drawer
	node := imgui.InternalDockBuilderGetNode(w.node)
	if w.node == 0 || node.CData == nil {
		return
	}
	raised := slices.ContainsFunc(d.panels, func(p *panel) bool { return p.raise && p.Dock == RightBottom })
	w.open, w.laid = w.open || raised && w.laid, w.laid || !raised
	// A click takes effect in the next frame, or its button would move away before ImGui saw the release.
	height := column * lowerShare
	if !w.open && column < Points(shortPoints) {
		height = imgui.FrameHeight()
	}
	const slip = 4 // points; a longer movement is a drag, such as that of the drawer's edge
	dragged := imgui.CurrentIO().MouseDragMaxDistanceSqr()[imgui.MouseButtonLeft] > Points(slip)*Points(slip)
	if imgui.IsMouseReleased(imgui.MouseButtonLeft) && !dragged && !imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) && !raised {
		w.open = imgui.IsMouseHoveringRectV(node.Pos(), node.Pos().Add(node.Size()), false)
	}
	if parent := node.ParentNode(); height != w.height && parent.CData != nil {
		w.height = height
		imgui.InternalDockBuilderSetNodeSize(w.node, imgui.Vec2{X: max(node.Size().X, 1), Y: height})
		node.SetWantLockSizeOnce(true) // Otherwise ImGui shares the column in proportion to both nodes' old wishes.
	}
}

// SceneArea returns the part of the window that no docked panel covers, in
// pixels. It is for panels and overlays to call.
func (l *Layer) SceneArea() (position, size imgui.Vec2) {
	if node := imgui.InternalDockBuilderGetCentralNode(dockID); node.CData != nil {
		return node.Pos(), node.Size()
	}
	return imgui.Vec2{}, l.io.DisplaySize()
}
