package doctor

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// fake is a machine that has everything but what lacks names.
type fake struct {
	goos, version, toolchain, cgo string
	lacks                         *regexp.Regexp // programs, files and variables
	vulkan                        vulkan
}

func healthy() fake {
	return fake{"linux", "go1.26.3", "auto", "1", regexp.MustCompile("^$"),
		vulkan{asked: true, loader: true, validation: true, devices: []device{{description: "Good GPU"}}}}
}

func (f fake) examine() Report {
	need := func(name string) error {
		if f.lacks.MatchString(name) {
			return errors.New("absent")
		}
		return nil
	}
	return examine(machine{
		goos: f.goos,
		getenv: func(name string) string {
			if need(name) != nil {
				return ""
			}
			return "set"
		},
		program: func(name string) (string, error) { return "/bin/" + name, need(name) },
		exists:  func(path string) bool { return need(path) == nil },
		run: func(stdin string, command ...string) (string, error) {
			const env = `{"GOVERSION": %q, "GOTOOLCHAIN": %q, "CGO_ENABLED": %q, "CC": "gcc"}`
			return fmt.Sprintf(env, f.version, f.toolchain, f.cgo), need(command[0] + " " + stdin)
		},
		vulkan: func() vulkan { return f.vulkan },
	})
}

func TestFindings(t *testing.T) {
	lacking := func(goos, pattern string) func(*fake) {
		return func(f *fake) { f.goos, f.lacks = goos, regexp.MustCompile(pattern) }
	}
	old := device{"Old GPU", "it has Vulkan 1.1"}
	for name, test := range map[string]struct {
		change  func(*fake)
		says    string
		missing string
	}{
		"nothing":          {func(*fake) {}, "This machine can run the lessons.", ""},
		"no Go":            {lacking("linux", "^go "), "https://go.dev/dl", "Go"},
		"old Go":           {func(f *fake) { f.version = "go1.19.8" }, "go1.19.8 is too old", "Go"},
		"Go that fetches":  {func(f *fake) { f.version = "go1.23.5" }, "fetches go1.26.0", ""},
		"Go that may not":  {func(f *fake) { f.version, f.toolchain = "go1.23.5", "local" }, "GOTOOLCHAIN=auto", "Go"},
		"experimental Go":  {func(f *fake) { f.version = "go1.27.1 X:fast" }, "go1.27.1\n", ""},
		"no compiler":      {lacking("linux", "gcc"), "sudo apt install gcc libc6-dev\n", "C compiler and cgo"},
		"cgo off":          {func(f *fake) { f.cgo = "0" }, "unset CGO_ENABLED", "C compiler and cgo"},
		"two headers":      {lacking("linux", "Xrandr|GL/"), "sudo apt install libxrandr-dev libgl-dev\n", "X11 and GL headers"},
		"Fedora":           {lacking("linux", "apt-get|Xrandr"), "sudo dnf install libXrandr-devel\n", "X11 and GL headers"},
		"Arch":             {lacking("linux", "apt-get|dnf|glslc"), "sudo pacman -S shaderc\n", ""},
		"macOS":            {lacking("darwin", "X11|gcc"), "xcode-select --install", "C compiler and cgo"},
		"Homebrew":         {lacking("darwin", "X11|glslc"), "brew install shaderc\n", ""},
		"Windows":          {lacking("windows", "X11|glslc"), "Vulkan SDK", ""},
		"no Bullet":        {lacking("linux", "pkg-config"), "sudo apt install pkg-config libbullet-dev\n", ""},
		"no C++":           {lacking("linux", `\+\+`), "sudo apt install g++\n", "C++ compiler"},
		"no C++ on Fedora": {lacking("linux", `apt-get|\+\+`), "sudo dnf install gcc-c++\n", "C++ compiler"},
		"only clang++":     {lacking("linux", `^g\+\+`), "steps 05 and later need it", "C++ compiler"},
		"no ALSA":          {lacking("linux", "pkg-config"), "sudo apt install pkg-config libasound2-dev\n", ""},
		"no decoders":      {lacking("darwin", "pkg-config"), "brew install pkgconf libsndfile mpg123\n", ""},
		"no display":       {lacking("linux", "DISPLAY"), "-headless", ""},
		"Wayland alone":    {lacking("linux", "^DISPLAY"), "Xwayland", ""},
		"no layer":         {func(f *fake) { f.vulkan.validation = false }, "install vulkan-validationlayers\n", ""},
		"no loader":        {func(f *fake) { f.vulkan = vulkan{asked: true, failure: "gone"} }, "install libvulkan1\n", "Vulkan loader"},
		"no driver":        {func(f *fake) { f.vulkan.failure = "no driver" }, "install mesa-vulkan-drivers\n", "Vulkan 1.3 device"},
		"no device":        {func(f *fake) { f.vulkan.devices = nil }, "no driver offers a device", "Vulkan 1.3 device"},
		"an old device":    {func(f *fake) { f.vulkan.devices = []device{old} }, "Old GPU will not do: it has Vulkan 1.1", "Vulkan 1.3 device"},
		"old and new":      {func(f *fake) { f.vulkan.devices = append(f.vulkan.devices, old) }, "Good GPU\n", ""},
		"built with no cc": {func(f *fake) { f.vulkan = vulkan{} }, "Not checked: Vulkan loader, Vulkan 1.3 device.", ""},
	} {
		t.Run(name, func(t *testing.T) {
			f := healthy()
			test.change(&f)
			report := f.examine()
			assert.Contains(t, report.String(), test.says)
			if test.missing == "" {
				assert.NoError(t, report.Err())
			} else {
				assert.EqualError(t, report.Err(), "needed but missing: "+test.missing)
			}
		})
	}
}

func TestScriptsInstallWhatDoctorNames(t *testing.T) {
	bare := healthy()
	bare.lacks, bare.vulkan = regexp.MustCompile(""), vulkan{}
	var named []string
	for _, match := range regexp.MustCompile(`apt install (.*)`).FindAllStringSubmatch(bare.examine().String(), -1) {
		named = append(named, strings.Fields(match[1])...)
	}

	script, err := os.ReadFile("../../../scripts/setup.sh")
	require.NoError(t, err)
	var installed []string
	for _, match := range regexp.MustCompile(`(?m)^\w+_packages=\(([^)]*)\)`).FindAllStringSubmatch(string(script), -1) {
		installed = append(installed, strings.Fields(match[1])...)
	}
	require.True(t, slices.Contains(named, "libvulkan1"))
	slices.Sort(named)
	slices.Sort(installed)
	assert.Equal(t, slices.Compact(named), slices.Compact(installed))
}

func TestNeededGoIsGoMods(t *testing.T) {
	mod, err := os.ReadFile("../../../go.mod")
	require.NoError(t, err)
	assert.Contains(t, string(mod), "\ngo "+strings.TrimPrefix(neededGo, "go")+"\n")
}

func TestFindsTheGoThatRunsTheTests(t *testing.T) {
	assert.Equal(t, present, checkGo(thisMachine().goEnv()).status)
}
