#!/bin/sh
# deps.sh [LIBRARY]...       installs whichever of the build's needs, and of these optional ones, are missing
# deps.sh --require NEED     installs nothing; fails with the package's name if NEED is missing
# deps.sh --found LIBRARY... prints those of these optional libraries that can be used
# deps.sh --apt PACKAGE...   installs whichever of these Debian packages are missing; NAME:ARCH is a foreign one
set -eu

: "${CC:=cc}" "${PKG_CONFIG:=pkg-config}"

has_command() {
    command -v "$1" >/dev/null 2>&1
}

# links PACKAGE HEADER. pkg-config alone may answer for this machine while the compiler builds for another.
links() {
    flags=$($PKG_CONFIG --cflags --libs "$1") || return
    program=$(mktemp)
    # shellcheck disable=SC2086 # lists of flags
    printf '#include <%s>\nint main(void) { return 0; }\n' "$2" | $CC ${CFLAGS-} -w -x c - $flags -o "$program"
    linked=$?
    rm -f "$program"
    return $linked
}

is_present() {
    case $1 in
    compiler) echo '#include <stdio.h>' | $CC -E - ;;
    pkg-config) $PKG_CONFIG --version ;;
    cjson) $PKG_CONFIG --exists libcjson ;;
    cmocka) $PKG_CONFIG --exists cmocka ;;
    expat) links expat expat.h ;;
    zlib) links zlib zlib.h ;;
    zstd) links libzstd zstd.h ;;
    fontconfig) links fontconfig fontconfig/fontconfig.h ;;
    freetype) links freetype2 ft2build.h ;;
    font) [ -n "$(fc-list 'DejaVu Sans')" ] ;;
    esac >/dev/null 2>&1
}

manager=unknown
for candidate in brew dnf apt-get; do
    if has_command $candidate; then manager=$candidate; fi
done

package_for() {
    case $manager:$1 in
    dnf:pkg-config) echo pkgconf-pkg-config ;;
    dnf:cjson | dnf:expat | dnf:zlib | dnf:fontconfig | dnf:freetype) echo "$1-devel" ;;
    dnf:cmocka | dnf:zstd) echo "lib$1-devel" ;;
    dnf:compiler | brew:compiler) echo gcc ;;
    dnf:font) echo dejavu-sans-fonts ;;
    brew:font) echo font-dejavu ;;
    brew:* | *:pkg-config) echo "$1" ;;
    *:compiler) echo gcc libc6-dev ;;
    *:font) echo fontconfig fonts-dejavu-core ;;
    *:expat) echo libexpat1-dev ;;
    *:zlib) echo zlib1g-dev ;;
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
        for package; do
            case $package in *:*) as_root dpkg --add-architecture "${package#*:}" ;; esac
        done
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
--found)
    shift
    for library; do
        if is_present "$library"; then echo "$library"; fi
    done
    ;;
--apt)
    shift
    for package; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
    done
    ;;
*)
    case " $* " in *" fontconfig "*) set -- "$@" font ;; esac
    for need in compiler pkg-config cjson cmocka "$@"; do
        is_present "$need" || missing="$missing $(package_for "$need")"
    done
    ;;
esac

# shellcheck disable=SC2086 # a list of package names
[ -z "$missing" ] || install_packages $missing
