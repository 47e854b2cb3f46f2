# shellcheck shell=bash
# The launcher's builds; sourced after toolchain.sh.
#
# A build is made from a copy of the sources, so it shares no file with Maven runs in the checkout. It appears under
# .canter/ by one rename, is named after a checksum of its sources, and its jars never change. Whoever runs it holds a
# shared lock on it, which keeps it from being removed. Other machines may not see that lock, so it also leaves the name
# of its machine there.

# with_sources COMMAND...: adds what a build depends on, in the current folder, as arguments.
with_sources() (
  shopt -s nullglob
  "$@" pom.xml .mvn scripts/build.sh ./{*,{env-*,policy}/*}/pom.xml ./{*,{env-*,policy}/*}/src/main
)

checksum_files() {
  find -L "$@" -type f ! -name '.*' -exec cksum {} +
}

# Names and contents count, and dates do not: a deleted file changes it, and a touched one does not.
fingerprint() (
  cd "$1" || exit
  sum=$(with_sources checksum_files | LC_ALL=C sort | cksum)
  echo "${sum// /-}"
)

# Keeps $build open and locked in this process, and so in the JVM that replaces it.
hold_build() {
  [[ -f $build/lock ]] || return
  { exec 8<"$build/lock"; } 2>/dev/null || return
  lock shared 8 || true
  { : >"$build/used-on-$HOSTNAME"; } 2>/dev/null || true
  [[ -d $build/lib ]]
}

# abandon PID STATUS
abandon() {
  kill "$1" 2>/dev/null || true
  wait "$1" || true
  exit "$2"
}

# Maven runs in the background, as Bash would otherwise put off a signal until it has ended.
run_maven() {
  local pid
  (
    find_maven
    cd "$1" || exit
    # shellcheck disable=SC2154 # find_maven sets it.
    exec "$mvn" --batch-mode --quiet -Dlauncher -Dmaven.test.skip --projects apps --also-make package >build.log 2>&1
  ) </dev/null 8<&- 9>&- &
  pid=$!
  trap 'abandon "$pid" 129' HUP
  trap 'abandon "$pid" 130' INT
  trap 'abandon "$pid" 143' TERM
  if ! wait "$pid"; then
    if [[ -f $1/build.log ]]; then cat "$1/build.log" >&2; fi
    fail "the build failed"
  fi
  trap - HUP INT TERM
}

# make_build ROOT STORE
make_build() {
  local work
  work=$(mktemp -d "$2/work-$HOSTNAME-XXXXXX")
  say "building, as this is the first run or the sources have changed"
  (cd "$1" && with_sources tar -chf -) | tar -xmf - -C "$work"
  # The copy gives the name, since the checkout may have been edited in the meantime.
  build=$2/build-$(fingerprint "$work")
  run_maven "$work"
  mkdir "$work/build"
  mv "$work/apps/target/lib" "$work/build"
  touch "$work/build/lock"
  [[ -d $build ]] || mv "$work/build" "$build"
  hold_build || fail "$build is damaged: delete it, and run this again"
  rm -rf "$work"
}

used_elsewhere() {
  [[ -n $(find "$1" -maxdepth 1 -name 'used-on-*' ! -name "used-on-$HOSTNAME" -mtime -30) ]]
}

# Removes the builds that nobody runs, and what failed or killed builds left behind. Another machine's may be under way.
tidy() {
  local old
  for old in "$1"/build-*; do
    if [[ $old != "$build" ]] && ! used_elsewhere "$old"; then
      { lock try 7 && mv "$old" "$1/old-${old##*/}"; } 7>>"$old/lock" || true
    fi
  done
  rm -rf "$1"/old-* "$1/work-$HOSTNAME"-?????? 2>/dev/null || true
  find "$1" -maxdepth 1 -name 'work-*' -mtime +0 -exec rm -rf {} + 2>/dev/null || true
}

# Sets $build to the build of the checkout at $1, and makes it if there is none; $just_built says which.
find_build() {
  local store=$1/.canter name alone=true
  just_built=false
  name=build-$(fingerprint "$1")
  build=$store/$name
  if hold_build; then return; fi

  if ! mkdir -p "$store" 2>/dev/null || [[ ! -w $store ]]; then
    # shellcheck disable=SC2154 # toolchain.sh sets it.
    store=$cache/builds
    build=$store/$name
    mkdir -p "$store" || fail "cannot build, as neither $1 nor $store can be written. Set XDG_CACHE_HOME"
  fi
  echo '*' >"$store/.gitignore"
  exec 9>>"$store/lock"
  lock exclusive 9 || alone=false
  claim "$store/claim"
  if ! hold_build; then
    make_build "$1" "$store"
    # shellcheck disable=SC2034 # The launcher reads it.
    just_built=true
    if $alone; then tidy "$store"; fi
  fi
  release
  exec 9>&-
}
