package doctor

import (
	"slices"
	"strings"
)

// manager is a way to install things.
type manager int

const (
	apt manager = iota
	dnf
	pacman
	brew
	windows
	managerCount
)

// supply is the packages that hold one thing, under each manager. Windows has
// no one manager, so its entry is a sentence.
type supply [managerCount]string

const vulkanSDK = "install the Vulkan SDK from https://vulkan.lunarg.com"

// A test keeps the apt names the same as those in scripts/setup.sh.
var (
	cCompiler = supply{apt: "gcc libc6-dev", dnf: "gcc glibc-devel", pacman: "gcc",
		windows: "install MinGW-w64's gcc, as from https://www.msys2.org, and put it on PATH"}
	cppCompiler = supply{apt: "g++", dnf: "gcc-c++", pacman: "gcc",
		windows: "install MinGW-w64's g++, as from https://www.msys2.org, and put it on PATH"}
	vulkanLoader = supply{apt: "libvulkan1", dnf: "vulkan-loader", pacman: "vulkan-icd-loader", brew: "vulkan-loader",
		windows: "update the graphics driver, which brings the loader"}
	vulkanDriver = supply{apt: "mesa-vulkan-drivers", dnf: "mesa-vulkan-drivers", pacman: "vulkan-swrast", brew: "molten-vk"}
	layer        = supply{apt: "vulkan-validationlayers", dnf: "vulkan-validation-layers", pacman: "vulkan-validation-layers",
		brew: "vulkan-validationlayers", windows: vulkanSDK}
	shaderCompiler = supply{apt: "glslc", dnf: "glslc", pacman: "shaderc", brew: "shaderc", windows: vulkanSDK}
	assimp         = supply{apt: "assimp-utils", dnf: "assimp", pacman: "assimp", brew: "assimp",
		windows: "install Assimp from https://www.assimp.org, and put assimp.exe on PATH"}
	draco = supply{apt: "draco", dnf: "draco", pacman: "draco", brew: "draco",
		windows: "build Draco from https://github.com/google/draco, and put draco_encoder.exe on PATH"}

	// Only Debian and its kin are known to package Bullet in double precision under the name that we ask for.
	bullet = supply{apt: "pkg-config libbullet-dev"}
	alsa   = supply{apt: "pkg-config libasound2-dev", dnf: "pkgconf-pkg-config alsa-lib-devel", pacman: "pkgconf alsa-lib"}

	soundDecoders = supply{apt: "pkg-config libsndfile1-dev libmpg123-dev", dnf: "pkgconf-pkg-config libsndfile-devel mpg123-devel",
		pacman: "pkgconf libsndfile mpg123", brew: "pkgconf libsndfile mpg123",
		windows: "install MinGW-w64's pkgconf, libsndfile and mpg123, as from https://www.msys2.org"}
	soundTools = supply{apt: "sox libsox-fmt-mp3 lame vorbis-tools opus-tools", dnf: "sox lame vorbis-tools opus-tools",
		pacman: "sox lame vorbis-tools opus-tools", brew: "sox lame vorbis-tools opus-tools"}

	xvfb     = supply{apt: "xvfb", dnf: "xorg-x11-server-Xvfb", pacman: "xorg-server-xvfb"}
	xdotool  = supply{apt: "xdotool", dnf: "xdotool", pacman: "xdotool"}
	openbox  = supply{apt: "openbox", dnf: "openbox", pacman: "openbox"}
	chromium = supply{apt: "chromium", dnf: "chromium", pacman: "chromium"}
	gltfpack = supply{apt: "gltfpack"}
	cjkFont  = supply{apt: "fonts-noto-cjk", dnf: "google-noto-sans-cjk-fonts", pacman: "noto-fonts-cjk"}
	registry = supply{apt: "libvulkan-dev", dnf: "vulkan-headers", pacman: "vulkan-headers"}
)

// windowHeaders has a header of each library that GLFW is built against on X11.
var windowHeaders = []struct {
	file   string
	supply supply
}{
	{"X11/Xlib.h", supply{apt: "libx11-dev", dnf: "libX11-devel", pacman: "libx11"}},
	{"X11/Xcursor/Xcursor.h", supply{apt: "libxcursor-dev", dnf: "libXcursor-devel", pacman: "libxcursor"}},
	{"X11/extensions/Xrandr.h", supply{apt: "libxrandr-dev", dnf: "libXrandr-devel", pacman: "libxrandr"}},
	{"X11/extensions/Xinerama.h", supply{apt: "libxinerama-dev", dnf: "libXinerama-devel", pacman: "libxinerama"}},
	{"X11/extensions/XInput2.h", supply{apt: "libxi-dev", dnf: "libXi-devel", pacman: "libxi"}},
	{"X11/extensions/xf86vmode.h", supply{apt: "libxxf86vm-dev", dnf: "libXxf86vm-devel", pacman: "libxxf86vm"}},
	{"GL/gl.h", supply{apt: "libgl-dev", dnf: "mesa-libGL-devel", pacman: "libglvnd"}},
}

// command returns what installs the supplies, or "" if m has none of them.
func (m manager) command(supplies []supply) string {
	var names []string
	for _, s := range supplies {
		if s[m] != "" && !slices.Contains(names, s[m]) {
			names = append(names, s[m])
		}
	}
	if len(names) == 0 {
		return ""
	}
	prefix := supply{apt: "sudo apt install ", dnf: "sudo dnf install ", pacman: "sudo pacman -S ", brew: "brew install "}
	return prefix[m] + strings.Join(names, " ")
}
