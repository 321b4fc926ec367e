# shellcheck shell=bash
# Chooses the Go packages for the passes that build with flags of their own. test.sh and .ci/run source this.

# without_imgui PATTERN... prints the packages whose tests build without cimgui-go.
# Any other compiler flags would mean building it all over again, which takes minutes.
without_imgui() {
	go list -test -f '{{if not .ForTest}}{{.ImportPath}} {{.Deps}}{{end}}' "$@" | awk '
		!sub(/\.test$/, "", $1) { packages[++count] = $1 }
		/cimgui-go/ { has_imgui[$1] = 1 }
		END { for (i = 1; i <= count; i++) if (!(packages[i] in has_imgui)) print packages[i] }'
}

# concurrent PATTERN... prints the packages whose source starts a goroutine, guards data
# against another goroutine, or hands work to common/parallel.
concurrent() {
	local package file
	local signs='^[[:space:]]*go [[:alpha:]_(]|\.Go\(|\.AfterFunc\(|"sync(/atomic)?"$|/common/parallel"$'
	# shellcheck disable=SC2016 # the variables are the template's
	go list -f '{{$p := .}}{{range .GoFiles}}{{$p.ImportPath}} {{$p.Dir}}/{{.}}
{{end}}{{range .CgoFiles}}{{$p.ImportPath}} {{$p.Dir}}/{{.}}
{{end}}' "$@" | while read -r package file; do
		if [ -n "$file" ] && grep -Eq "$signs" "$file"; then echo "$package"; fi
	done | awk '!seen[$0]++'
}

# test_races runs the race detector on the concurrent packages that it can build quickly.
test_races() {
	local packages
	packages=$(concurrent ./...) || return
	# shellcheck disable=SC2086 # import paths have no spaces
	packages=$(without_imgui $packages) || return
	# shellcheck disable=SC2086
	CAIRN_FULL='' go test -race -timeout 20m $packages
}
