package ui

import (
	"image"
	"testing"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/vk"
	"github.com/cairn/cairn/internal/test/rendertest"
)

const opaqueWhite, opaqueRed = 0xFFFFFFFF, 0xFF0000FF // ImGui's order is ABGR

func TestOurStructsLieOverImGuis(t *testing.T) {
	rendertest.AssertLayout[push](t, shaders.File("ui.vert"), "Push")
	var (
		data    imgui.DrawData
		list    imgui.DrawList
		command imgui.DrawCmd
		atlas   imgui.TextureData
	)
	for i, pair := range [][2]uintptr{
		{unsafe.Offsetof(data.CData.CmdLists), unsafe.Offsetof(drawData{}.lists)},
		{unsafe.Offsetof(data.CData.Textures), unsafe.Offsetof(drawData{}.textures)},
		{unsafe.Offsetof(list.CData.IdxBuffer), unsafe.Offsetof(drawList{}.indices)},
		{unsafe.Offsetof(list.CData.VtxBuffer), unsafe.Offsetof(drawList{}.vertices)},
		{unsafe.Sizeof(*list.CData.IdxBuffer.Data), unsafe.Sizeof(*drawList{}.indices.data)},
		{unsafe.Sizeof(*list.CData.VtxBuffer.Data), unsafe.Sizeof(vertex{})},
		{unsafe.Sizeof(*command.CData), unsafe.Sizeof(drawCommand{})},
		{unsafe.Offsetof(command.CData.TexRef), unsafe.Offsetof(drawCommand{}.texture)},
		{unsafe.Offsetof(command.CData.VtxOffset), unsafe.Offsetof(drawCommand{}.firstVertex)},
		{unsafe.Offsetof(command.CData.ElemCount), unsafe.Offsetof(drawCommand{}.indexCount)},
		{unsafe.Offsetof(command.CData.UserCallback), unsafe.Offsetof(drawCommand{}.callback)},
		{unsafe.Offsetof(atlas.CData.Status), unsafe.Offsetof(textureData{}.status)},
		{unsafe.Offsetof(atlas.CData.TexID), unsafe.Offsetof(textureData{}.id)},
		{unsafe.Offsetof(atlas.CData.Width), unsafe.Offsetof(textureData{}.width)},
		{unsafe.Offsetof(atlas.CData.Pixels), unsafe.Offsetof(textureData{}.pixels)},
		{unsafe.Offsetof(atlas.CData.UpdateRect), unsafe.Offsetof(textureData{}.changed)},
	} {
		assert.Equal(t, pair[0], pair[1], "pair %d", i)
	}
}

func TestColorsAreEncodedOnceOnEveryScreen(t *testing.T) {
	for _, format := range []vk.Format{vk.FormatR8G8B8A8Unorm, vk.FormatR8G8B8A8Srgb} {
		t.Run(format.String(), func(t *testing.T) {
			const side = 64
			r := newRig(t, side, side)
			device := r.screen.Device
			r.pass.destroy()
			var err error
			r.pass, err = newPass(device, format)
			require.NoError(t, err)
			target, err := device.NewImage(gpu.ImageDesc{
				Format: format, Extent: vk.Extent2D{Width: side, Height: side},
				Usage: vk.ImageUsageColorAttachmentBit | vk.ImageUsageTransferSrcBit,
			})
			require.NoError(t, err)
			defer target.Destroy()

			r.AttachOverlay(func() { imgui.ForegroundDrawListViewportPtr().AddRectFilled(xy(0, 0), xy(side, side), 0xFF2C2C2C) })
			r.step(1)
			r.screen.Frame(func(frame *gpu.Frame) error {
				screen := frame.Target
				defer func() { frame.Target = screen }()
				screen.Discard(frame.Cmd, gpu.ColorWrite)
				frame.Target = target
				return r.record(frame)
			})
			shot := image.NewNRGBA(image.Rect(0, 0, side, side))
			require.NoError(t, device.ReadImage(target, 0, shot.Pix))
			assert.Equal(t, [3]byte{0x2C, 0x2C, 0x2C}, pixel(shot, xy(32, 32)))
		})
	}
}

func TestImagesLookRightAndMayBeDestroyed(t *testing.T) {
	r := newRig(t, 400, 200)
	var shown *gpu.Image
	var at imgui.Vec2
	r.Attach(Panel{Name: "Image", Build: func() {
		r.Image(shown, xy(32, 32))
		at = itemCenter()
	}})
	r.step(2)
	empty, color := pixel(r.draw(), at), [3]byte{44, 128, 200}
	for _, space := range []gpu.ColorSpace{gpu.SRGB, gpu.Linear} {
		picture := image.NewNRGBA(image.Rect(0, 0, 1, 1))
		copy(picture.Pix, append(color[:], 255))
		var err error
		shown, err = r.screen.Device.UploadTexture("shown", picture, space)
		require.NoError(t, err)
		got := pixel(r.draw(), at)
		assert.InDeltaSlice(t, color[:], got[:], 1)

		r.step(1)
		shown.Destroy() // between Build and Record
		assert.Equal(t, empty, pixel(r.screen.Draw(r.record), at))
	}
	r.step(2)
	assert.Empty(t, r.pass.textures.borrowed)
}

func TestLateGlyphsAppearAndOldAtlasesGo(t *testing.T) {
	r := newRig(t, 96, 96)
	text, size := "", float32(40)
	r.AttachOverlay(func() {
		imgui.PushFont(imgui.CurrentFont(), size)
		imgui.ForegroundDrawListViewportPtr().AddTextVec2(xy(4, 30), opaqueWhite, text)
		imgui.PopFont()
	})
	r.step(2)
	blank := r.draw()
	r.step(100)
	seen := [][]byte{blank.Pix}
	for _, text = range []string{"\uE000\u4E00", "ü", "Ω", "Ж"} { // the first is what a missing glyph looks like
		r.step(1) // its upload must outlast a frame that is never recorded
		shot := r.draw()
		assert.NotContains(t, seen, shot.Pix, text)
		seen = append(seen, shot.Pix)
	}

	together := int32(0)
	for text = "ЖЩЮQW@"; size < 400; size += 60 {
		r.draw()
		together = max(together, currentDrawData().textures.size)
	}
	assert.GreaterOrEqual(t, together, int32(2))
	text, size = "Ж", 40
	r.draw()
	assert.Equal(t, seen[len(seen)-1], r.draw().Pix)
	assert.Len(t, r.pass.textures.byID, 1)
}

func TestAListWithMoreVerticesThanAnIndexCanName(t *testing.T) {
	r := newRig(t, 64, 64)
	r.AttachOverlay(func() {
		list := imgui.ForegroundDrawListViewportPtr()
		for range 17000 {
			list.AddRectFilled(xy(0, 0), xy(1, 1), opaqueWhite)
		}
		list.AddRectFilled(xy(40, 40), xy(50, 50), opaqueRed)
		assert.Greater(t, list.VtxBuffer().Size, 1<<16)
	})
	assert.Equal(t, [3]byte{255, 0, 0}, pixel(r.draw(), xy(45, 45)))
}

func TestAWindowOffTheTopLeft(t *testing.T) {
	r := newRig(t, 128, 128)
	r.AttachOverlay(func() {
		imgui.SetNextWindowPos(xy(-50, -50))
		imgui.SetNextWindowSize(xy(120, 120))
		imgui.Begin("Astray")
		list := imgui.WindowDrawList()
		list.PushClipRect(xy(-50, -50), xy(40, 40))
		list.AddRectFilled(xy(-50, -50), xy(128, 128), opaqueRed)
		list.PopClipRect()
		imgui.End()
	})
	r.step(2)
	shot := r.draw()
	assert.Equal(t, [3]byte{255, 0, 0}, pixel(shot, xy(39, 39)))
	assert.Equal(t, [3]byte{0x23, 0x21, 0x24}, pixel(shot, xy(41, 41)))
	assert.Equal(t, sceneBlue, pixel(shot, xy(100, 100)))
}
