# shellcheck shell=bash
# Building static libraries from Debian's source packages, without installing anything. The script
# that sources this sets `prefix`, where they go, and `cmake_options`.
# shellcheck disable=SC2154

sources=$prefix/sources
mkdir -p "$prefix/licences" "$sources"

# get ARGUMENT...: apt-get, with a list of its own that has only the sources of `release`.
get() {
  local own=$sources/$release
  apt-get -qq "-oDir::Etc::SourceList=$own/sources.list" -oDir::Etc::SourceParts=/nonexistent \
    "-oDir::State::Lists=$own/lists" "-oDir::Cache=$own" -oAPT::Sandbox::User="$(id -un)" "$@"
}

list_sources() {
  local own=$sources/$release mirror
  [[ ! -f $own/listed ]] || return 0
  mirror=$(debian_archive REPO_URI)
  mkdir -p "$own/lists/partial"
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $release main" \
    >"$own/sources.list"
  get update --error-on=any
  touch "$own/listed"
}

# library SOURCE_PACKAGE[/RELEASE] COMMAND...: runs the command in the unpacked source, once. The
# release is this system's unless it is named.
library() {
  local name=${1%/*} release=${1#*/} built=$prefix/built/${1/\//-}
  [[ ! -f $built ]] || return 0
  [[ $1 == */* ]] || release=$(debian_archive RELEASE)
  shift
  list_sources
  say "building $name"
  rm -rf "${sources:?}/$name"
  mkdir "$sources/$name"
  cd "$sources/$name" || exit
  get source "$name" >log
  cd ./*/ || exit
  # On the left of || the command would go on after a failure.
  trap 'tail -n 40 ../log >&2' EXIT
  "$@" >>../log 2>&1
  trap - EXIT
  cp debian/copyright "$prefix/licences/$name.txt"
  install -D /dev/null "$built"
}

# with_cmake [OPTION...]. None of this code is timed, so it is built for a short build.
with_cmake() {
  cmake -S . -B built -G Ninja "${cmake_options[@]}" -DCMAKE_BUILD_TYPE=Release \
    "-DCMAKE_INSTALL_PREFIX=$prefix" -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O1 -DNDEBUG" \
    -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "$@"
  cmake --build built --target install --parallel "$(nproc)"
}

# OpenEXR's build has no switch for its C library, which glclbench does not use.
build_openexr() {
  sed -i '/add_subdirectory *( *OpenEXR\(Core\|Util\) *)/d' src/lib/CMakeLists.txt
  with_cmake -DOPENEXR_{BUILD_TOOLS,INSTALL_TOOLS,INSTALL_EXAMPLES}=OFF -DDOCS=OFF
}

# Those that both the Windows program and the portable one hold. Debian 12's GLFW is 3.3, which on
# Linux does not load without X's libraries, and on Windows may list joysticks for seconds.
common_libraries() {
  library glfw3/trixie with_cmake -DGLFW_BUILD_{DOCS,EXAMPLES,TESTS,WAYLAND}=OFF
  library benchmark with_cmake -DBENCHMARK_ENABLE_{TESTING,WERROR}=OFF -DHAVE_STD_REGEX=1 \
    -DGIT_VERSION="$(dpkg-query --show --showformat='${source:Upstream-Version}' libbenchmark-dev)"
  library fmtlib with_cmake -DFMT_{DOC,TEST}=OFF
  library imath with_cmake
  library openexr build_openexr
}

# keep_licences PACKAGE...: for installed packages whose code goes into the program.
keep_licences() {
  local package
  for package in "$@"; do
    cp "/usr/share/doc/$package/copyright" "$prefix/licences/$package.txt"
  done
}
