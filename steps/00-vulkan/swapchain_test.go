package main

import (
	"math"
	"testing"

	"github.com/cairn/cairn/common/vk"
)

func TestSwapchainExtent(t *testing.T) {
	size := func(width, height uint32) vk.Extent2D { return vk.Extent2D{Width: width, Height: height} }
	free := size(math.MaxUint32, math.MaxUint32)
	for _, test := range []struct{ current, window, want vk.Extent2D }{
		{size(300, 200), size(640, 480), size(300, 200)},
		{free, size(640, 480), size(640, 480)},
		{free, size(5000, 2), size(4096, 16)},
	} {
		limits := vk.SurfaceCapabilities{CurrentExtent: test.current, MinImageExtent: size(16, 16), MaxImageExtent: size(4096, 4096)}
		if got := chooseExtent(limits, test.window); got != test.want {
			t.Errorf("With a CurrentExtent of %v, limits of 16 and 4096, and a window of %v, chooseExtent returned %v and not %v.",
				test.current, test.window, got, test.want)
		}
	}
}

func TestSwapchainImageCount(t *testing.T) {
	for _, test := range []struct{ least, most, want uint32 }{{2, 8, 3}, {3, 3, 3}, {3, 0, 4}} {
		if got := chooseImageCount(vk.SurfaceCapabilities{MinImageCount: test.least, MaxImageCount: test.most}); got != test.want {
			t.Errorf("With a minimum of %d and a maximum of %d, chooseImageCount returned %d and not %d.", test.least, test.most, got, test.want)
		}
	}
}
