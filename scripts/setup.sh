# Shared by the other scripts: installs what is missing, and builds. Chatter goes to standard error.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034 # the other scripts use it
build_packages=(
  cmake g++ make
  coinor-libcbc-dev doctest-dev libbz2-dev libcadical-dev libcli11-dev libfmt-dev liblzma-dev
  libpugixml-dev libsimde-dev libutf8proc-dev libzstd-dev nlohmann-json3-dev robin-map-dev tao-pegtl-dev zlib1g-dev
)

# shellcheck disable=SC2034
python_packages=(pybind11-dev python3-dev)
# The system's Python is the one that those packages are for.
python=$(command -v /usr/bin/python3 || echo python3)
# shellcheck disable=SC2034
with_python=(-DTSAT_BUILD_PYTHON=ON -DPython_EXECUTABLE="$python")

# from_conda_forge PREFIX PACKAGE…
from_conda_forge() {
  if ! command -v micromamba >/dev/null; then
    echo "$0 needs micromamba on the PATH, to install from conda-forge." >&2
    exit 1
  fi
  micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}" >&2
}

# Installs those of the given Debian packages that are missing.
need_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    # Said once: a machine that has built before evidently has them.
    [[ -x $root/build/tsat ]] ||
      echo "This is not Debian or Ubuntu. Install your system's equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq </dev/null >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

# build DIRECTORY TARGET [CMAKE OPTION…]
build() {
  local directory=$root/$1 target=$2
  shift 2
  if (($# > 0)) || [[ ! -f $directory/cmake_install.cmake ]]; then
    cmake -S "$root" -B "$directory" --log-level=WARNING "$@" </dev/null >&2
  fi
  # On later runs there is mostly nothing to say.
  cmake --build "$directory" --target "$target" --parallel "$(getconf _NPROCESSORS_ONLN)" </dev/null |
    { grep --line-buffered -v -e 'Built target' -e 'no work to do' || true; } >&2
}

# build_with_clang DIRECTORY TARGET OPTIMISATION [CMAKE OPTION…]
build_with_clang() {
  need_packages "${build_packages[@]}" clang-19 libclang-rt-19-dev
  # GCC's library calls functions that clang sees as deprecated.
  build "$1" "$2" -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_CXX_FLAGS="$3 -Wno-deprecated-declarations" "${@:4}"
}

# build_sanitized TARGET: under AddressSanitizer and UBSan, for the tests and the fuzzers alike.
build_sanitized() {
  build_with_clang build-sanitized "$1" -O1 -DTSAT_SANITIZE=address,undefined -DTSAT_BUILD_FUZZERS=ON
}
