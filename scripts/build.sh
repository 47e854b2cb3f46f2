# shellcheck shell=bash
# Builds the jars that ./canter runs. Sourced after toolchain.sh.
#
# Maven works on a copy of the sources, so it shares no file with other Maven runs in the checkout. One rename then
# publishes the jars as .canter/build-CHECKSUM/lib. They never change, so a rebuild does not disturb a running program.

# with_sources COMMAND...: runs the command with the build's inputs in the current folder as further arguments.
with_sources() (
  shopt -s nullglob
  "$@" pom.xml .mvn scripts/build.sh ./{*,{env-*,policy}/*}/pom.xml ./{*,{env-*,policy}/*}/src/main
)

checksum_files() { find -L "$@" -type f ! -name '.*' -exec cksum {} +; }

# fingerprint ROOT: prints a checksum of the names and contents of the build's inputs. Dates do not count.
fingerprint() (
  cd "$1" && with_sources checksum_files | LC_ALL=C sort | cksum | tr ' ' -
)

# make_build ROOT STORE: builds the checkout, and sets $build.
make_build() {
  local work old
  work=$(mktemp -d "$2/work-XXXXXX")
  say "building, as this is the first run or the sources have changed"
  (cd "$1" && with_sources tar -chf -) | tar -xmf - -C "$work"
  # The copy gives the name, since the checkout may have been edited in the meantime.
  build=$2/build-$(fingerprint "$work")
  # shellcheck disable=SC2154 # find_maven sets $mvn.
  if ! (find_maven && cd "$work" && "$mvn" --batch-mode --quiet -Dlauncher -Dmaven.test.skip \
    --projects apps --also-make package) </dev/null >"$work/build.log" 2>&1; then
    cat "$work/build.log" >&2
    rm -rf "$work"
    fail "the build failed"
  fi
  mkdir "$work/build" && mv "$work/apps/target/lib" "$work/build"
  [[ -d $build ]] || mv "$work/build" "$build"
  [[ -d $build/lib ]] || fail "$build is damaged: delete it, and run this again"
  rm -rf "$work"
  # Removes the builds that no process runs and that have not been launched for 30 days, and those that were killed.
  for old in "$2"/build-*; do if pgrep -f "${old##*/}/lib"; then touch -c "$old"; fi; done &>/dev/null || true
  find "$2" -maxdepth 1 \( -name 'build-*' -mtime +30 -o -name 'work-*' -mtime +0 \) -exec rm -rf {} + || true
}

# find_build ROOT: sets $build to the build of the checkout, making it if need be. $just_built says whether it did.
# shellcheck disable=SC2034,SC2154 # The launcher reads $just_built, and toolchain.sh sets $cache.
find_build() {
  local store=$1/.canter name
  name=build-$(fingerprint "$1")
  [[ -d $store/$name/lib ]] || { mkdir -p "$store" 2>/dev/null && [[ -w $store ]]; } || store=$cache/builds
  build=$store/$name just_built=false
  if [[ ! -d $build/lib ]]; then
    mkdir -p "$store" || fail "cannot build, as neither $1 nor $store can be written. Set XDG_CACHE_HOME"
    echo '*' >"$store/.gitignore"
    lock "$store/building"
    if [[ ! -d $build/lib ]]; then just_built=true && make_build "$1" "$store"; fi
    unlock "$store/building"
  fi
  touch -c "$build" 2>/dev/null || true # marks the build as in use
}
