#!/bin/sh
# deps.sh                  installs whichever of the build's needs are missing
# deps.sh --require NEED   installs nothing; fails with the package's name if NEED is missing
# deps.sh --apt PACKAGE... installs whichever of these Debian packages are missing
set -eu

: "${CC:=cc}" "${PKG_CONFIG:=pkg-config}"

has_command() {
    command -v "$1" >/dev/null 2>&1
}

is_present() {
    case $1 in
    compiler) echo '#include <stdio.h>' | $CC -E - ;;
    pkg-config) $PKG_CONFIG --version ;;
    cjson) $PKG_CONFIG --exists libcjson ;;
    cmocka) $PKG_CONFIG --exists cmocka ;;
    esac >/dev/null 2>&1
}

manager=unknown
for candidate in brew dnf apt-get; do
    if has_command $candidate; then manager=$candidate; fi
done

package_for() {
    case $manager:$1 in
    dnf:pkg-config) echo pkgconf-pkg-config ;;
    dnf:cjson) echo cjson-devel ;;
    dnf:cmocka) echo libcmocka-devel ;;
    dnf:compiler | brew:compiler) echo gcc ;;
    brew:* | *:pkg-config) echo "$1" ;;
    *:compiler) echo gcc libc6-dev ;;
    *) echo "lib$1-dev" ;;
    esac
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

install_packages() {
    echo "installing $*"
    case $manager in
    apt-get)
        # One unreachable source fails the update, though the others may hold all we need.
        as_root apt-get update -qq || true
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
        ;;
    dnf) as_root dnf install -y "$@" ;;
    brew) brew install "$@" ;;
    *)
        echo "found no apt-get, dnf or brew: install $* by hand" >&2
        exit 1
        ;;
    esac
}

missing=
case ${1-} in
--require)
    for need in pkg-config "$2"; do
        is_present "$need" || missing="$missing $(package_for "$need")"
    done
    [ -z "$missing" ] && exit 0
    echo "missing:$missing. Run 'make deps' to install it." >&2
    exit 1
    ;;
--apt)
    shift
    for package; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
    done
    ;;
*)
    for need in compiler pkg-config cjson cmocka; do
        is_present "$need" || missing="$missing $(package_for "$need")"
    done
    ;;
esac

# shellcheck disable=SC2086 # a list of package names
[ -z "$missing" ] || install_packages $missing
