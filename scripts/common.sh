# shellcheck shell=bash
# Shared by ./dev and the scripts. Source it; it sets `root` and leaves the working directory alone.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=${NTT_JOBS:-$(getconf _NPROCESSORS_ONLN)}

say() { printf 'ntt: %s\n' "$*" >&2; }
die() { say "$*"; exit 1; }
has() { command -v "$1" >/dev/null; }

# Whether a Debian package is installed, or the program that it would bring is there by other means.
has_package() {
  case $1 in
    g++) has "${CXX:-c++}" && return ;;
    ninja-build) has ninja && return ;;
    cmake | git | python3 | pkg-config | shellcheck | valgrind | clang-format-19 | clang-tidy-19)
      has "$1" && return ;;
  esac
  [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

# need PACKAGE...: installs those that are missing, after saying so. Without apt it only names them.
need() {
  local package missing=() as_root=()
  for package; do has_package "$package" || missing+=("$package"); done
  ((${#missing[@]})) || return 0
  if ! has apt-get; then
    say "this needs the following, by their Debian names; install any that you lack: ${missing[*]}"
    return 0
  fi
  if ((EUID != 0)); then
    has sudo || die "as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq >&2 </dev/null || say "apt-get update failed; trying the old lists"
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2 </dev/null
}

need_build_tools() { need g++ cmake ninja-build "$@"; }

need_test_tools() {
  need_build_tools catch2 libfmt-dev libxsimd-dev libssl-dev libcli11-dev libntl-dev libgmp-dev python3 \
    mingw-w64-common "$@"
}

# The other compilers and the emulators as well.
# shellcheck disable=SC2120 # not every caller adds packages
need_all_test_tools() {
  need_test_tools git pkg-config clang-19 valgrind qemu-user qemu-system-arm \
    gcc-arm-none-eabi libnewlib-arm-none-eabi libstdc++-arm-none-eabi-newlib \
    g++-mips64el-linux-gnuabi64 g++-mips64-linux-gnuabi64 g++-aarch64-linux-gnu "$@"
}

# The linters, what they read, and the tools that make packages, in build/python.
need_python_tools() {
  [[ ! -x $root/build/python/bin/pyproject-build ]] || return 0
  need python3 python3-venv python3-dev
  say "installing with pip, into build/python: ruff mypy numpy nanobind conan build"
  python3 -m venv "$root/build/python"
  "$root/build/python/bin/pip" install -q --disable-pip-version-check \
    'ruff==0.17.*' 'mypy==2.5.*' 'numpy==2.*' 'nanobind==3.*' 'conan==2.*' 'build==1.*' >&2
}

# project_files [PATTERN...]: those under the working directory that git has, or would take.
project_files() {
  local file
  git ls-files --cached --others --exclude-standard "$@" | while read -r file; do
    [[ ! -f $file ]] || echo "$file"
  done
}

# Runs a command, and shows its output (on stderr) only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || { printf '%s\n' "$output" >&2; return 1; }
}

# build_dir NAME: a folder for each compiler, since CMake reads CXX only once.
build_dir() { echo "$root/build/$1${CXX:+-$(printf %s "$CXX" | tr -cs 'A-Za-z0-9+.' -)}"; }

# configure DIR [CMAKE OPTION...]: the default preset, in DIR.
configure() { quietly cmake -S "$root" --preset default -B "$@"; }

# build DIR [TARGET...]: progress goes to stderr, so that stdout belongs to the program that runs next.
build() {
  local dir=$1
  shift
  cmake --build "$dir" -j "$jobs" --target "${@:-all}" >&2
}
