# shellcheck shell=bash
# Installing Debian packages. Part of setup.sh.

has_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

# may_install asks for sudo's password only if there is a terminal to ask on.
may_install() {
	[ -z "${CAIRN_NO_INSTALL:-}" ] || return 1
	[ "$(id -u)" != 0 ] || return 0
	command -v sudo >/dev/null || return 1
	sudo -n true 2>/dev/null || { [ -t 0 ] && sudo -v; }
}

# apt_get leaves standard input and output to the step that runs afterwards.
apt_get() {
	local command=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
	if [ "$(id -u)" != 0 ]; then command=(sudo "${command[@]}"); fi
	"${command[@]}" "$@" </dev/null >&2
}

# One unreachable source fails an update, though the others may be all we need.
update_lists() {
	if [ -z "${lists_updated:-}" ]; then apt_get update || true; fi
	lists_updated=yes
}

# offered PACKAGE... prints those that apt's lists have.
offered() {
	apt-cache madison "$@" 2>/dev/null | awk '!seen[$1]++ { print $1 }'
}

# not_installed PACKAGE... prints those that dpkg lacks, once each, on one line.
not_installed() {
	local installed package absent=""
	installed=$(dpkg-query -W -f '${Package}=${db:Status-Status}\n' "$@" 2>/dev/null) || true
	for package; do
		case "$absent " in *" $package "*) continue ;; esac
		case $'\n'$installed in
		*$'\n'"$package=installed"*) ;;
		*) absent="$absent $package" ;;
		esac
	done
	echo "${absent# }"
}

# install_missing PACKAGE... fails, naming them, if any are still missing afterwards.
# shellcheck disable=SC2046,SC2086 # lists of package names are split on purpose
install_missing() {
	local absent available
	absent=$(not_installed "$@")
	[ -n "$absent" ] || return 0

	# If the lists are there (all have gcc) and offer none of these, as some
	# releases lack glslc, do not ask for a password on every run.
	if { [ -n "$(offered $absent)" ] || [ -z "$(offered gcc)" ]; } && may_install; then
		say "installing $absent"
		update_lists
		available=$(offered $absent) || true
		if [ -n "$available" ]; then apt_get install -y --no-install-recommends $available || true; fi
		absent=$(not_installed "$@")
		[ -n "$absent" ] || return 0
	fi
	say "missing packages that could not be installed; as root: apt-get install $absent"
	return 1
}
