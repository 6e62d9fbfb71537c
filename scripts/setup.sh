#!/bin/sh
# Installs what the named groups need and this machine lacks. When nothing is missing it is silent and uses no network.
# usage: scripts/setup.sh [build] [demo] [package] [bare] [manual] [blender] [test] [fuzz] [lint] [bench]
set -eu
cd "$(dirname "$0")/.."

# Debian 12's packages, a purpose to a line.
# JACK 2's headers are named because apt would otherwise give PortAudio JACK 1's, which the tests' jackd2 excludes.
build_packages="
    gcc g++ libc6-dev cmake ninja-build pkgconf
    libavformat-dev libavcodec-dev libavutil-dev libswscale-dev libswresample-dev libturbojpeg0-dev
    libjansson-dev libmd-dev
    libcglm-dev libcminpack-dev
    libode-dev libqhull-dev
    libassimp-dev
    libopencolorio-dev
    libpango1.0-dev libfontconfig-dev fonts-dejavu-core
    libepoxy-dev libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri
    libsdl2-dev libxcb-randr0-dev
    libcivetweb-dev
    portaudio19-dev libjack-jackd2-dev libasound2-dev
    liblo-dev librtmidi-dev libltc-dev
"
# Debian's npm cannot be installed beside another Node.js, which brings its own.
command -v npm >/dev/null 2>&1 || build_packages="$build_packages nodejs npm"
demo_packages="
    ffmpeg fonts-inter xdg-utils
"
package_packages="
    dpkg-dev file
"
bare_packages="
    debootstrap curl ffmpeg
"
python_packages="
    python3
"
test_packages="
    libcmocka-dev libsnappy-dev ffmpeg python3-venv ca-certificates
    fonts-lohit-deva fonts-motoya-l-cedar fonts-noto-color-emoji
    xvfb xdotool x11-apps x11-utils x11-xserver-utils
    libxkbcommon0 libdbus-1-3
    liblo-tools jackd2
    chromium
    openssl
    curl dpkg-dev file man-db zsh fish systemd
    git
    blender python3-numpy
"
fuzz_packages="
    clang libclang-rt-dev python3 ffmpeg libcmocka-dev libsnappy-dev
"
lint_packages="
    clang-format clang-tidy shellcheck
"
bench_packages="
    time ffmpeg python3-venv ca-certificates
    melt jackd2
    chromium
    gstreamer1.0-tools gstreamer1.0-plugins-base gstreamer1.0-plugins-good gstreamer1.0-libav gstreamer1.0-gl
"

say() {
    printf 'setup: %s\n' "$*" >&2
}

fail() {
    say "$@"
    exit 1
}

has() {
    command -v "$1" >/dev/null 2>&1
}

is_installed() {
    dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

install_with_apt() {
    missing=
    for package in "$@"; do
        is_installed "$package" || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0

    by_hand="As root, run this, and then try again:
    apt-get update && apt-get install --no-install-recommends$missing"
    [ "$(id -u)" = 0 ] || has sudo || fail "packages are missing, and there is no sudo to install them with. $by_hand"
    say "installing$missing"
    as_root apt-get update -qq || say "the package lists could not all be refreshed; trying with those that are here"
    # shellcheck disable=SC2086 # a word for each package
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends --no-remove $missing \
        </dev/null >/dev/null || fail "the packages were not installed. $by_hand"
}

# Other systems name their packages differently, so CMake is left to say which library is missing.
list_for_other_system() {
    say "there is no apt here. Scrim needs this system's equivalents of these Debian packages: $*"
    for tool in cc cmake ninja pkg-config; do
        has $tool || fail "$tool is missing. Install the packages above, and then try again."
    done
}

# The copy of the requirements is made last, so an install that was cut short is done again.
install_python_tools() {
    ! cmp -s requirements.txt build/venv/requirements.txt || return 0
    say "installing the Python packages of requirements.txt into build/venv"
    python=/usr/bin/python3
    [ -x $python ] || python=python3
    $python -m venv --clear build/venv
    build/venv/bin/python -m pip install --quiet --disable-pip-version-check --requirement requirements.txt
    cp requirements.txt build/venv/
}

install_python_peers() {
    ! cmp -s bench/requirements.txt build/venv/bench-requirements.txt || return 0
    say "installing the Python packages of bench/requirements.txt into build/venv"
    build/venv/bin/python -m pip install --quiet --disable-pip-version-check --requirement bench/requirements.txt
    cp bench/requirements.txt build/venv/bench-requirements.txt
}

install_physx() {
    [ "$(uname -m)" = x86_64 ] || return 0
    ! cmp -s tests/physx-requirements.txt build/venv/physx-requirements.txt || return 0
    say "installing PhysX (1 GB, under NVIDIA's licence: see docs/licences.md) into build/venv"
    build/venv/bin/python -m pip install --quiet --disable-pip-version-check --no-deps \
        --requirement tests/physx-requirements.txt
    cp tests/physx-requirements.txt build/venv/physx-requirements.txt
}

install_editor_tools() {
    ! cmp -s editor/package-lock.json editor/node_modules/.installed || return 0
    say "installing the editor's linters into editor/node_modules"
    (cd editor && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >/dev/null)
    cp editor/package-lock.json editor/node_modules/.installed
}

install_entt() {
    [ ! -e build/entt/include/entt/entt.hpp ] || return 0
    if has micromamba; then
        say "installing EnTT from conda-forge into build/entt"
        micromamba create --quiet --yes --prefix "$PWD/build/entt" --override-channels --channel conda-forge \
            --no-deps entt=3.16 || say "EnTT was not installed; going on without that peer"
    else
        say "EnTT comes from conda-forge, and micromamba is not installed; going on without that peer"
    fi
}

packages=
wants_python=false
wants_physx=false
wants_peers=false
wants_linters=false
for group in "$@"; do
    case $group in
    build) packages="$packages $build_packages" ;;
    demo) packages="$packages $demo_packages" ;;
    package) packages="$packages $package_packages" ;;
    bare) packages="$packages $bare_packages" ;;
    blender | manual) packages="$packages $python_packages" ;;
    test) packages="$packages $test_packages" wants_python=true wants_physx=true ;;
    fuzz) packages="$packages $fuzz_packages" ;;
    lint) packages="$packages $lint_packages" wants_python=true wants_linters=true ;;
    bench) packages="$packages $bench_packages" wants_python=true wants_peers=true ;;
    *) fail "there is no group '$group'; the groups are build, demo, package, bare, manual, blender, test, fuzz, lint and bench" ;;
    esac
done

# shellcheck disable=SC2046,SC2086 # a word for each package
set -- $(printf '%s\n' $packages | sort -u)
if has apt-get && has dpkg-query; then install_with_apt "$@"; else list_for_other_system "$@"; fi
if $wants_python; then install_python_tools; fi
if $wants_physx; then install_physx; fi
if $wants_linters; then install_editor_tools; fi
if $wants_peers; then install_python_peers; fi
if $wants_peers; then install_entt; fi
