# shellcheck shell=bash
# What the scripts share: finding the checkout, installing Debian packages, and building.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")

# shellcheck disable=SC2034 # used by the scripts that source this file
build_packages=(
  g++ cmake ninja-build libbenchmark-dev libboost-dev libcli11-dev libegl-dev libfmt-dev libgl-dev
  libglfw3-dev libglx-dev libjpeg-dev libjs-chart.js libopenexr-dev libopengl-dev libpng-dev
  libssl-dev libstb-dev libtre-dev libvulkan-dev libx11-dev libxxhash-dev
  nlohmann-json3-dev ocl-icd-opencl-dev opencl-clhpp-headers python3-glad rapidjson-dev
)

say() {
  echo "$(basename "$0"): $*" >&2
}

installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

# Prints those of the packages that apt can install. Each call reads all of apt's lists.
available() {
  LC_ALL=C apt-cache policy "$@" | sed -n '/^[^ ]/{s/:$//;h}; /Candidate: [0-9]/{g;p}'
}

# update_lists APT...: apt itself does not wait for the lock on its lists. Any other failure, such as
# one unreachable source, need not stop an installation.
update_lists() {
  local said tries
  for ((tries = 0; tries < 180; ++tries)); do
    said=$(LC_ALL=C "$@" update 2>&1 </dev/null) || true
    [[ $said == *"Could not get lock"* ]] || break
    ((tries > 0)) || say "waiting for another program to release apt's lock"
    sleep 5
  done
  echo "$said" >&2
}

# Installs those of the packages that are missing. Where it cannot, it names them and goes on: they
# may be there under other names. CMake says which of its own are not, and a test skips itself.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    say "there is no apt-get here; install your system's equivalents of these Debian packages: $*"
    return
  fi
  local package known missing=() offered=() lacking=()
  # A desktop's automatic updates may hold the lock for minutes.
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=900)
  for package in "$@"; do
    installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    apt=(sudo "${apt[@]}")
  fi
  if command -v "${apt[0]}" >/dev/null; then
    update_lists "${apt[@]}"
    known=$(available "${missing[@]}")
    for package in "${missing[@]}"; do
      if grep -qxF -e "$package" <<<"$known"; then offered+=("$package"); else lacking+=("$package"); fi
    done
    ((${#lacking[@]} == 0)) || say "going on without what this system does not offer: ${lacking[*]}"
    ((${#offered[@]} > 0)) || return 0
    missing=("${offered[@]}")
    say "installing ${missing[*]}"
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 </dev/null && return
  fi
  say "could not install them; as root, run: apt-get install ${missing[*]}"
}

# debian_archive REPO_URI|RELEASE: this system's mirror of Debian, or the name of its release.
debian_archive() {
  apt-get indextargets --format "\$($1)" 'Label: Debian' | sed -n 1p | grep . ||
    { say "apt knows no mirror of Debian's; on Debian, run apt-get update" && return 1; }
}

# name_missing_cl_drivers PCI_DEVICES CL_VENDORS: for each Intel or AMD GPU in the first folder that
# has no driver among the second's vendor files, says which package has one.
name_missing_cl_drivers() {
  local device maker own package gallium drivers
  drivers=$(cat "$2"/*.icd 2>/dev/null || true)
  for device in "$1"/*; do
    [[ -r $device/class && $(<"$device/class") == 0x03* ]] || continue
    case $(<"$device/vendor") in
      0x8086) maker=Intel own=igdrcl package=intel-opencl-icd gallium=iris ;;
      0x1002) maker=AMD own=amdocl package=rocm-opencl-icd gallium=radeonsi ;;
      *) continue ;;
    esac
    [[ $drivers != *$own* ]] || continue
    [[ $drivers != *Rusticl* || ${RUSTICL_ENABLE:-} != *$gallium* ]] || continue
    say "the $maker GPU at ${device##*/} has no OpenCL driver, so OpenCL will not be measured on it." \
      "Install $package, or install mesa-opencl-icd and set RUSTICL_ENABLE=$gallium."
  done
}

# A compiler takes up to about 700 MB, and a board may have more cores than that allows.
build_jobs() {
  awk -v cores="$(nproc)" '/^MemTotal/ { fit = int($2 / 900000); print (fit < 1 ? 1 : fit < cores ? fit : cores) }' \
    /proc/meminfo
}

# build FOLDER 'TARGET...' [CMAKE_OPTION...], with all output on standard error. A folder that is
# already configured keeps its generator and its other settings.
build() {
  local folder=$root/$1 targets first=()
  read -ra targets <<<"$2"
  shift 2
  if [[ ! -f $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then first=(-G Ninja); fi
  if (($# > 0)) || [[ ! -f $folder/build.ninja && ! -f $folder/Makefile ]]; then
    cmake -S "$root" -B "$folder" "${first[@]}" "$@" >&2 </dev/null
  fi
  cmake --build "$folder" --target "${targets[@]}" --parallel "$(build_jobs)" >&2 </dev/null
}
