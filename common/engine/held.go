package engine

import "github.com/cairn/cairn/common/asset"

// HeldFile keeps loaded whichever file a setting names. Make one with [Scene.Hold].
type HeldFile struct {
	id   *asset.ID
	file *File // nil while the ID is zero
}

// Hold follows an ID that may change, such as a field of some [Settings], until the scene closes.
// The file is reloaded like any other, and [Scene.WaitForAssets] waits for it.
func (s *Scene) Hold(id *asset.ID) *HeldFile {
	held := &HeldFile{id: id}
	s.held = append(s.held, held)
	s.AddSystem(BeforeDraw, func(float32) { held.follow(s.Assets) })
	s.OnClose(held.release)
	return held
}

// Content returns what the file holds. It is nil if there is no file, or if that has not loaded.
func (h *HeldFile) Content() *asset.Content {
	if h.file == nil {
		return nil
	}
	return h.file.Value
}

func (h *HeldFile) follow(a *Assets) {
	if h.file != nil && h.file.Key != *h.id {
		h.release()
	}
	if h.file == nil && *h.id != 0 {
		h.file = a.Files.Acquire(*h.id)
	}
}

func (h *HeldFile) release() {
	if h.file != nil {
		h.file.Release()
		h.file = nil
	}
}
