package editor

import (
	"iter"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/internal/uiprobe"
	"github.com/cairn/cairn/common/ui"
)

// Icon is a small drawing that stands for an entity.
type Icon int

// The icons. Those of a sun, a spot, a camera and a flag point along their entity's -Z when it is selected.
const (
	CubeIcon Icon = iota
	BulbIcon
	SunIcon
	SpotIcon
	CameraIcon
	SparkIcon
	SoundIcon
	PrefabIcon
	SceneIcon
	ZoneIcon
	PersonIcon
	FlagIcon
)

const (
	iconPoints = 10 // the radius of an icon in the scene
	iconReach  = 40 // metres; further off, only the selection has one
	maxIcons   = 64 // of each type, and as many again that are selected: more would hide the scene
)

// shownIcon is an icon that is in the scene in this frame.
type shownIcon struct {
	id entity.ID
	at imgui.Vec2
}

type iconSet struct {
	icon Icon
	has  func(entity.ID) bool
	all  iter.Seq[entity.ID]
}

// ShowIcon gives each entity with a T an icon, in the hierarchy and in the scene, where it can be clicked.
func ShowIcon[T any](e *Editor, icon Icon) {
	table := entity.TableOf[T](e.world)
	e.icons = append(e.icons, iconSet{icon, func(id entity.ID) bool { return table.Get(id) != nil }, func(yield func(entity.ID) bool) {
		for id := range table.All() {
			if !yield(id) {
				return
			}
		}
	}})
}

func (e *Editor) iconOf(id entity.ID) (Icon, bool) {
	for _, set := range e.icons {
		if set.has(id) {
			return set.icon, true
		}
	}
	budget := 64
	return CubeIcon, e.holdsMesh(id, &budget)
}

// holdsMesh looks for a mesh under an entity, and gives up after a budget of entities.
func (e *Editor) holdsMesh(id entity.ID, budget *int) bool {
	if _, ok := e.Bounds(id); ok {
		return true
	}
	for child := range e.world.Children(id) {
		if *budget--; *budget < 0 || e.holdsMesh(child, budget) {
			return *budget >= 0
		}
	}
	return false
}

// buildIcons draws the scene's icons, and returns the entity of the one under the cursor.
func (e *Editor) buildIcons() (hovered entity.ID) {
	list, radius, cursor := imgui.BackgroundDrawList(), ui.Points(iconPoints), imgui.MousePos()
	nearest, active := radius, e.Document.Selected()
	e.shownIcons = e.shownIcons[:0]
	for _, set := range e.icons {
		others, selectedOnes := 0, 0
		for id := range set.all {
			selected, shown := e.Document.IsSelected(id), &others
			if selected {
				shown = &selectedOnes
			}
			if id != active && *shown >= maxIcons || !selected && e.hideIcons {
				continue
			}
			matrix := e.world.Matrix(id)
			position := matrix.Col(3).Vec3()
			distance := e.apparentDistance(position)
			if !selected && distance > iconReach || distance < e.Camera.Near {
				continue
			}
			at, ok := e.toScreen(position)
			if !ok || at.X < 0 || at.Y < 0 || at.X > e.size.X || at.Y > e.size.Y || !e.Document.Contains(id) {
				continue
			}
			*shown++
			e.shownIcons = append(e.shownIcons, shownIcon{id, at})
			color := imgui.ColorU32ColV(imgui.ColText, 0.85)
			if off := (mgl32.Vec2{at.X - cursor.X, at.Y - cursor.Y}).Len(); off < nearest {
				hovered, nearest, color = id, off, imgui.ColorU32Vec4(ui.ColorAccent)
			}
			if selected {
				color = imgui.ColorU32Vec4(ui.ColorAccent)
				tip, ok := e.toScreen(position.Sub(geom.Normalize(matrix.Col(2).Vec3()).Mul(distance / 4)))
				if ok && (set.icon >= SunIcon && set.icon <= CameraIcon || set.icon == FlagIcon) {
					list.AddLineV(at, tip, color, ui.Points(2))
				}
			}
			list.AddCircleFilled(at, radius, imgui.ColorU32ColV(imgui.ColWindowBg, 0.5))
			set.icon.draw(list, at, 0.7*radius, color)
			if uiprobe.Wanted() {
				uiprobe.At("icon/"+e.name(id), at)
			}
		}
	}
	return hovered
}

// strokes are the lines of each icon but its circle, in a square from -1 to 1.
var strokes = [...][][]mgl32.Vec2{
	CubeIcon: {
		{{0, -1}, {0.87, -0.5}, {0.87, 0.5}, {0, 1}, {-0.87, 0.5}, {-0.87, -0.5}, {0, -1}},
		{{-0.87, -0.5}, {0, 0}, {0.87, -0.5}}, {{0, 0}, {0, 1}},
	},
	BulbIcon:   {{{-0.3, 0.35}, {-0.3, 0.9}, {0.3, 0.9}, {0.3, 0.35}}},
	SunIcon:    rays(8),
	SpotIcon:   {{{-0.25, -0.85}, {0.25, -0.85}, {0.8, 0.3}, {-0.8, 0.3}, {-0.25, -0.85}}, {{0, 0.55}, {0, 1}}, {{-0.5, 0.55}, {-0.65, 0.9}}, {{0.5, 0.55}, {0.65, 0.9}}},
	CameraIcon: {{{0.35, 0}, {0.35, -0.55}, {-0.9, -0.55}, {-0.9, 0.55}, {0.35, 0.55}, {0.35, 0}, {0.95, -0.5}, {0.95, 0.5}, {0.35, 0}}},
	SparkIcon:  {{{0, -1}, {0.25, -0.25}, {1, 0}, {0.25, 0.25}, {0, 1}, {-0.25, 0.25}, {-1, 0}, {-0.25, -0.25}, {0, -1}}},
	FlagIcon:   {{{-0.5, 0.9}, {-0.5, -0.9}, {0.8, -0.4}, {-0.5, 0.1}}},
	SoundIcon:  {{{-0.9, -0.3}, {-0.45, -0.3}, {0.15, -0.8}, {0.15, 0.8}, {-0.45, 0.3}, {-0.9, 0.3}, {-0.9, -0.3}}, {{0.55, -0.5}, {0.8, 0}, {0.55, 0.5}}},
	PrefabIcon: { // three stacked boxes
		{{-0.9, 0}, {0.9, 0}, {0.9, 0.9}, {-0.9, 0.9}, {-0.9, 0}}, {{0, 0}, {0, 0.9}}, {{-0.45, 0}, {-0.45, -0.9}, {0.45, -0.9}, {0.45, 0}},
	},
	ZoneIcon: { // the corners of a square
		{{-0.9, -0.3}, {-0.9, -0.9}, {-0.3, -0.9}}, {{0.3, -0.9}, {0.9, -0.9}, {0.9, -0.3}}, {{0.9, 0.3}, {0.9, 0.9}, {0.3, 0.9}}, {{-0.3, 0.9}, {-0.9, 0.9}, {-0.9, 0.3}},
	},
	PersonIcon: {{{0, -0.5}, {-0.25, -0.75}, {0, -1}, {0.25, -0.75}, {0, -0.5}, {0, 0.3}, {-0.45, 1}}, {{0, 0.3}, {0.45, 1}}, {{-0.6, 0}, {0, -0.3}, {0.6, 0}}},
	SceneIcon: { // hills in a frame
		{{-1, -0.75}, {1, -0.75}, {1, 0.75}, {-1, 0.75}, {-1, -0.75}}, {{-1, 0.5}, {-0.4, -0.3}, {0.1, 0.35}, {0.45, 0}, {1, 0.55}},
	},
}

func rays(count int) (lines [][]mgl32.Vec2) {
	for i := range count {
		angle := 2 * math.Pi * float32(i) / float32(count)
		tip := mgl32.Vec2{geom.Cos(angle), geom.Sin(angle)}
		lines = append(lines, []mgl32.Vec2{tip.Mul(0.7), tip.Mul(1.05)})
	}
	return lines
}

func (icon Icon) draw(list *imgui.DrawList, center imgui.Vec2, radius float32, color uint32) {
	at := func(p mgl32.Vec2) imgui.Vec2 {
		return imgui.Vec2{X: center.X + p.X()*radius, Y: center.Y + p.Y()*radius}
	}
	thickness := ui.Points(1)
	for _, stroke := range strokes[icon] {
		for _, point := range stroke {
			list.PathLineTo(at(point))
		}
		list.PathStrokeV(color, 0, thickness)
	}
	switch icon {
	case BulbIcon:
		list.AddCircleFilled(at(mgl32.Vec2{0, -0.25}), 0.65*radius, color)
	case SunIcon:
		list.AddCircleFilled(center, 0.45*radius, color)
	}
}
