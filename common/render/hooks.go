package render

import (
	"fmt"
	"slices"

	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/shader"
)

// Slot is an include of the core's shaders that one feature may replace. Without a
// feature it does nothing. Its file in this package shows the functions that it must define.
type Slot int

// The slots. Each has eight bindings in set 2, and most have a block in set 0. From block 7 on, GLSL declares that as a readonly buffer.
const (
	SlotAmbientOcclusion Slot = iota // ambient_occlusion_hook.glsl, block 4, bindings from 32: how much ambient light reaches a pixel
	SlotBounce                       // bounce_hook.glsl, block 5, bindings from 40: indirect light
	SlotFog                          // fog_hook.glsl, block 6, bindings from 48: the air between a point and the eye
	SlotDeform                       // deform_hook.glsl, block 7, bindings from 56: where a vertex is, for a mesh with a [Deformer]
	SlotLevel                        // level_hook.glsl, block 8, bindings from 64: the level of detail at which a cull view draws an instance
	SlotShading                      // shading_hook.glsl, block 9, bindings from 72: how a surface reflects light
	SlotLampShadow                   // lamp_shadow_hook.glsl, no block, bindings from 80: the shadow of each [Lamp]
	slotCount
)

// File returns the name of the slot's include.
func (s Slot) File() string {
	return [slotCount]string{"ambient_occlusion", "bounce", "fog", "deform", "level", "shading", "lamp_shadow"}[s] + "_hook.glsl"
}

// Hook fills a slot.
type Hook struct {
	Slot    Slot
	Shaders *shader.Folder // it has a file with the name that [Slot.File] returns
}

type slotState struct {
	file shader.File // zero while the slot is empty
	uses []graph.Use
}

func (v *View) installHooks() {
	for _, hook := range v.Hooks {
		state, file := &v.slots[hook.Slot], hook.Shaders.File(hook.Slot.File())
		if !state.file.IsZero() {
			v.Fail(fmt.Errorf("%s and %s fill the same slot: use only one of their features", state.file, file))
		}
		state.file = file
	}
}

// BindSlot says which images and buffers a slot's hook reads. Every pass whose shaders include the slot gains these uses.
func (v *View) BindSlot(slot Slot, uses ...graph.Use) {
	v.slots[slot].uses = append(v.slots[slot].uses, uses...)
}

// BindSlotUniform gives a slot its uniform block. The bytes are read again in each frame,
// after the functions given to [View.OnPrepare], so pass gpu.Bytes of a variable that lasts.
func (v *View) BindSlotUniform(slot Slot, block []byte) { v.uniforms.blocks[coreBlocks+slot] = block }

// hookUses returns the uses of the slots that are among some includes.
func (v *View) hookUses(includes []string) (uses []graph.Use) {
	for slot, state := range v.slots {
		if slices.Contains(includes, Slot(slot).File()) {
			uses = append(uses, state.uses...)
		}
	}
	return uses
}
