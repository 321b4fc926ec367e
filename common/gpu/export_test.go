package gpu

// FakeFrames lets the tests outside the package choose the screen's format.
var FakeFrames = fakeFrames

// Device returns the device that the frames draw with.
func (f *Frames) Device() *Device { return f.device }
