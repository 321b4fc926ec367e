#!/usr/bin/env bash
# Usage: ./run.sh [STEP] [flags]
#
# Installs what is missing, then builds and runs a step: 2, 02 or 02-lights, by
# default 01. Step 00 is an optional prologue on plain Vulkan. The flags are the
# step's own; "./run.sh 01 -h" lists them. With no display it renders to a PNG
# under out/. CAIRN_NO_INSTALL=1 installs nothing.
set -euo pipefail

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=scripts/setup.sh
. "$root/scripts/setup.sh"

# find_step NAME prints the name of the step's folder.
find_step() {
	local wanted dir name names=""
	wanted=$(basename -- "$1")
	for dir in "$root"/steps/[0-9][0-9]-*/; do
		name=$(basename -- "$dir")
		if [ "$wanted" = "$name" ] || [ "$wanted" = "${name:0:2}" ] || [ "0$wanted" = "${name:0:2}" ]; then
			echo "$name"
			return
		fi
		names="$names, $name"
	done
	fail 2 "no step \"$1\"; the steps are ${names#, }"
}

# GLFW is built for X11, so a Wayland desktop counts only through its DISPLAY.
has_display() {
	case $OSTYPE in
	darwin* | msys* | cygwin*) return 0 ;;
	*) [ -n "${DISPLAY:-}" ] ;;
	esac
}

# go_headless FLAG... sets $added to the flags that a run with no display still lacks.
go_headless() {
	local headless="" picture=""
	while [ $# -gt 0 ]; do
		case ${1/#--/-} in
		-h | -help | -headless=[0fF]*) return ;;
		-headless | -headless=*) headless=given ;;
		-screenshot) picture=${2:-} ;;
		-screenshot=*) picture=${1#*=} ;;
		esac
		shift
	done
	if [ -z "$headless" ]; then added+=(-headless); fi
	if [ -z "$picture" ]; then
		picture=$root/out/$step.png
		added+=(-screenshot "$picture")
	fi
	say "there is no display, so $step renders headless to $picture"
}

case ${1:-} in
-h | -help | --help)
	sed -n '2,/^set /s/^# \{0,1\}//p' "${BASH_SOURCE[0]}"
	exit
	;;
"" | -*) step=$(find_step 01) ;;
*)
	step=$(find_step "$1")
	shift
	;;
esac

set_up run "$root/steps/$step"
announce_build "./steps/$step" "$step"

# Build, then exec: "go run" would stand between the step and its signals and exit code.
program=$root/out/bin/$step$(go env GOEXE)
(cd "$root" && go build -o "$program" "./steps/$step") ||
	fail 1 "$step did not build; if the machine may be the cause, try: go run ./cmd/cairn doctor"

added=()
has_display || go_headless "$@"
exec "$program" ${added[@]+"${added[@]}"} "$@" # bash 3.2 takes an empty array for an unset one
