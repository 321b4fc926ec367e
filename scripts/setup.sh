# shellcheck shell=bash
# Makes a machine ready for the lessons. run.sh, test.sh and .ci/run source this
# after setting $root to the checkout. It must work in macOS's bash 3.2.
: "${root:?}"

# A test keeps these the same as what "cairn doctor" names.
run_packages=(
	gcc libc6-dev
	libx11-dev libxcursor-dev libxrandr-dev libxinerama-dev libxi-dev libxxf86vm-dev libgl-dev
	libvulkan1 mesa-vulkan-drivers vulkan-validationlayers glslc
)
physics_packages=(g++ pkg-config libbullet-dev)
sound_packages=(libasound2-dev)
test_packages=(xvfb xdotool openbox libvulkan-dev assimp-utils)
full_packages=(chromium)

# shellcheck source=scripts/apt.sh
. "$root/scripts/apt.sh"
# shellcheck source=scripts/go.sh
. "$root/scripts/go.sh"

say() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }

# fail CODE MESSAGE
fail() {
	say "$2"
	exit "$1"
}

# imports FOLDER PACKAGE succeeds if a step names a package. It reads the source, since there may be no Go yet.
imports() { grep -qsF "/$2\"" "$1"/*.go; }

# set_up run FOLDER, or set_up test, installs what is missing, or names it. Only the want of Go is
# fatal: a package may be needless here, or have been installed another way.
set_up() {
	local packages=("${run_packages[@]}") report
	if [ "$1" = test ] || imports "$2" common/physics; then packages+=("${physics_packages[@]}"); fi
	if [ "$1" = test ] || imports "$2" common/speaker; then packages+=("${sound_packages[@]}"); fi
	if [ "$1" = test ]; then packages+=("${test_packages[@]}"); fi
	if [ "$1" = test ] && [ "${CAIRN_FULL:-}" = 1 ]; then packages+=("${full_packages[@]}"); fi
	if has_apt; then
		install_missing "${packages[@]}" || true
		require_go
		return
	fi
	# The doctor knows other systems' names for things.
	require_go
	if ! report=$(cd "$root" && go run ./cmd/cairn doctor 2>&1) || [ "$1" = test ]; then
		say "there is no apt here, so install what is missing yourself"
		printf '%s\n' "$report" >&2
	fi
}

# announce_build PACKAGE NAME says so if C code must be compiled, which is what takes the time.
announce_build() {
	local stale
	stale=$(cd "$root" && go list -e -deps -f '{{if and .Stale .CgoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}' "$1") || return 0
	if [ -n "$stale" ]; then
		say "a first build of $2 compiles C code and can take a few minutes; later ones take seconds"
	fi
}
