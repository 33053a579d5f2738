# shellcheck shell=bash
# Shared by ./dev and the scripts beside this file.

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${SIMON_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/simon-cabinet}
export top cache

say() {
	printf '==> %s\n' "$*" >&2
}

die() {
	printf 'error: %s\n' "$*" >&2
	exit 1
}

as_root() {
	if [ "$(id -u)" = 0 ]; then
		"$@"
	elif command -v sudo >/dev/null; then
		sudo "$@"
	else
		die "'$1' needs root and there is no sudo; run this as root"
	fi
}

# apt_get ARGUMENT...: waits for any other apt, such as a new machine's unattended upgrade.
apt_get() {
	local output told=

	until output=$(as_root env LC_ALL=C DEBIAN_FRONTEND=noninteractive apt-get -qq "$@" 2>&1); do
		if [[ $output != *"Could not get lock"* ]]; then
			echo "$output" >&2
			return 1
		fi
		[ -n "$told" ] || say "waiting for another apt to finish"
		told=yes
		sleep 1
	done
}

# need PACKAGE...: install those that are missing, and say which.
need() {
	local package missing=()

	command -v dpkg-query >/dev/null ||
		die "this is not Debian; install the equivalents of: $*; then use meson directly"
	for package; do
		[ "$(dpkg-query -W -f '${db:Status-Status}' "$package:$(dpkg --print-architecture)" \
			"$package:all" 2>/dev/null)" = installed ] || missing+=("$package")
	done
	[ ${#missing[@]} -gt 0 ] || return 0
	say "installing ${missing[*]}"
	apt_get update || say "some package lists did not update; trying anyway"
	apt_get install --no-install-recommends "${missing[@]}"
}

# Installs the tools of scripts/javascript, unless they are as new as their lock file.
need_javascript_tools() {
	local folder=$top/scripts/javascript

	command -v npm >/dev/null || need nodejs npm
	[ "$folder/node_modules/.package-lock.json" -nt "$folder/package-lock.json" ] ||
		npm ci --silent --prefix "$folder"
}

# The Build-Depends of debian/control: the one list of what a build needs.
build_packages() {
	sed -n '/^Build-Depends:/,/^[A-Z]/{/^ /p}' "$top/debian/control" |
		sed -E 's/^ ([a-z0-9.+-]+).*/\1/' | grep -v '^debhelper'
}

# A short name for whatever arrives on standard input, to key a cache by.
digest() {
	sha256sum | cut -c1-12
}

# build NAME [MESON-OPTION...]: install what a build needs, and then compile.
build() {
	# shellcheck disable=SC2046
	need gcc libc6-dev $(build_packages)
	compile "$@"
}

# build_with_tests NAME [MESON-OPTION...]: Meson looks for the programs that the tests use.
build_with_tests() {
	need python3 tmux ncurses-term procps strace tzdata openssl mosquitto mosquitto-clients
	build "$@" -Dtests=enabled
}

# compile NAME [MESON-OPTION...]: configure build-NAME if need be, and bring it up to date.
compile() {
	local folder=$top/build-$1

	shift
	if [ ! -f "$folder/build.ninja" ]; then
		say "configuring $(basename "$folder")"
		meson setup "$folder" "$top" ${CI:+--werror} "$@" >"$folder.log" ||
			{ cat "$folder.log" >&2 && die "meson could not configure the build"; }
		rm "$folder.log"
	fi
	say "building $(basename "$folder")"
	ninja -C "$folder" --quiet >&2
}

# in_vm SCRIPT [ARGUMENT...]: run one of the drivers in tests/vm.
in_vm() {
	[ "$(dpkg --print-architecture)" = amd64 ] || die "the VM needs an x86-64 machine"
	need qemu-system-x86 qemu-utils e2fsprogs dosfstools mtools python3
	exec python3 -B "$top/tests/vm/$1" "${@:2}"
}
