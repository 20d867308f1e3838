#!/bin/bash
# Usage: install.sh NEED...
#        install.sh --sysroot FOLDER
# Installs what is missing for each NEED in the table, with apt. Without apt it says what to install, and fails.
# With --sysroot it unpacks the server's libraries for AArch64 into FOLDER, and leaves the system alone.
set -euo pipefail

# A package is there if any name in its last column is: as a command, as a pkg-config module, or as a Debian package.
# The last kind has no portable test, so other systems are trusted to have it.
table='
server    gcc              command  cc
server    binutils         command  ar
server    libc6-dev        package  libc6-dev
server    pkg-config       command  pkg-config
server    libmsgpack-dev   module   msgpack-c msgpack
server    libuv1-dev       module   libuv
server    libzstd-dev      module   libzstd
server    libxxhash-dev    module   libxxhash
server    libyaml-dev      module   yaml-0.1
server    libjansson-dev   module   jansson
server    libexpat1-dev    module   expat
server    zlib1g-dev       module   zlib
server    libssl-dev       module   openssl
viewer    python3          command  python3
viewer    libsdl2-dev      module   sdl2
viewer    libepoxy-dev     module   epoxy
viewer    libcglm-dev      module   cglm
viewer    libstb-dev       module   stb
viewer    libassimp-dev    module   assimp
viewer    libmeshoptimizer-dev package libmeshoptimizer-dev
viewer    libegl1          package  libegl1
viewer    libegl-mesa0     package  libegl-mesa0
viewer    libgl1           package  libgl1
viewer    libgl1-mesa-dri  package  libgl1-mesa-dri
viewer    fonts-inter      package  fonts-inter fonts-dejavu-core
nats      libnats-dev      module   libnats
broker    nats-server      package  nats-server
test      libcmocka-dev    module   cmocka
test      xvfb             command  Xvfb
test      xdotool          command  xdotool
client    python3-msgpack  package  python3-msgpack
client    python3-zstandard package python3-zstandard
test      openssl          command  openssl
test      zsh              command  zsh
test      fish             command  fish
lint      clang-format     command  clang-format
lint      clang-tidy       command  clang-tidy
lint      python3          command  python3
lint      flake8           command  flake8
lint      mypy             command  mypy
lint      shellcheck       command  shellcheck
deb       dpkg-dev         command  dpkg-shlibdeps
installed git              command  git
installed man-db           command  man
installed systemd          command  systemd-analyze
installed python3-pip      package  python3-pip
installed python3-wheel    package  python3-wheel
installed python3-setuptools package python3-setuptools
python    python3          command  python3
sumo      sumo             command  sumo
sumo      sumo-tools       package  sumo-tools
detour    g++              command  c++
detour    librecast-dev    package  librecast-dev
video     ffmpeg           command  ffmpeg
towns     sumo-tools       package  sumo-tools
validator nodejs           command  node
validator npm              command  npm
fuzzer    clang            command  clang
fuzzer    libclang-rt-dev  package  libclang-rt-dev
fuzzer    llvm             command  llvm-symbolizer
compilers gcc              command  gcc
compilers clang            command  clang
compilers python3          command  python3
compilers gcc-aarch64-linux-gnu command aarch64-linux-gnu-gcc
compilers libc6-dev-arm64-cross package libc6-dev-arm64-cross
compilers qemu-user        command  qemu-aarch64
'

is_there() {
    case $1 in
    command) command -v "$2" ;;
    module) pkg-config --exists "$2" ;;
    package) ! command -v apt-get || [[ $(dpkg-query -W -f '${db:Status-Status} ' "$2") =~ (^| )installed ]] ;;
    esac
} >/dev/null 2>&1

find_missing() {
    local need package kind names name
    missing=()
    while read -r need package kind names; do
        [[ $need && " $* " == *" $need "* && " ${missing[*]} " != *" $package "* ]] || continue
        for name in $names; do
            is_there "$kind" "$name" && continue 2
        done
        missing+=("$package")
    done <<<"$table"
}

give_up() {
    printf '%s\n  %s\n' "$1" "${missing[*]}" >&2
    exit 1
}

# apt gets lists of its own, so the system need not know of arm64. The libraries are linked statically, from the -dev
# packages alone; their links to shared ones are deleted.
unpack_sysroot() {
    local root=$1 archive
    mapfile -t missing < <(awk '$1 == "server" && $3 == "module" { print $2 }' <<<"$table")
    command -v apt-get >/dev/null || give_up "Put AArch64 builds of these Debian packages under $root/usr:"
    echo "Unpacking for arm64: ${missing[*]}" >&2
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    mkdir -p "$work/lists/partial" "$work/cache"
    local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "APT::Sandbox::User=$(id -un)"
        -o "Dir::State::Lists=$work/lists" -o Dir::State::status=/dev/null -o "Dir::Cache=$work/cache")
    "${apt[@]}" update >&2 || true
    (cd "$work" && "${apt[@]}" download "${missing[@]}") || give_up "apt's sources have no arm64 builds of these:"
    mkdir -p "$root"
    for archive in "$work"/*.deb; do
        dpkg-deb -x "$archive" "$root"
    done
    local libraries=$root/usr/lib/aarch64-linux-gnu
    rm -f "$libraries"/*.so
    [[ -e $libraries/libuv.a ]] || ln -s libuv_a.a "$libraries/libuv.a"
}

if [[ ${1-} == --sysroot ]]; then
    unpack_sysroot "${2:?--sysroot needs FOLDER}"
    exit
fi

find_missing "$@"
((${#missing[@]})) || exit 0

command -v apt-get >/dev/null || give_up "Install your system's equivalents of these Debian packages, and try again:"
apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120 -o Dpkg::Use-Pty=0)
if ((EUID != 0)); then
    command -v sudo >/dev/null || give_up "There is no sudo here. As root, apt-get install these, and try again:"
    apt=(sudo "${apt[@]}")
fi

echo "Installing ${missing[*]}" >&2
# One unreachable source fails the update, though the others may have all that is needed.
"${apt[@]}" update >&2 || true
"${apt[@]}" install -y --no-install-recommends --no-remove "${missing[@]}" >/dev/null ||
    give_up "These could not be installed:"
find_missing "$@"
((${#missing[@]} == 0)) || give_up "These are installed but cannot be found; check PATH and PKG_CONFIG_PATH:"
