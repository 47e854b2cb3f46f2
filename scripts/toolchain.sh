# shellcheck shell=bash
# Finds the JDK and Maven, or fetches them. Sourced by the other scripts, and written for the Bash 3.2 of macOS.

JDK_VERSION=25
cache=${XDG_CACHE_HOME:-${HOME:-}/.cache}/canter

say() { printf 'canter: %s\n' "$*" >&2; }
fail() { say "$@"; exit 1; }
has() { command -v "$1" >/dev/null; }

# lock FOLDER: waits until this process can create the folder. Unlike flock, mkdir works on every cluster file system.
# A background loop keeps the lock fresh, and removes it if this shell dies. A lock that is two minutes old has expired.
lock() {
  [[ ! -d $1 ]] || say "waiting for another process, which holds $1"
  until mkdir "$1" 2>/dev/null; do
    [[ -d $1 ]] || rm "$(mktemp "$1.XXXXXX")" 2>/dev/null || fail "cannot write to ${1%/*}"
    find "$1" -prune -mmin +2 -exec rmdir {} + 2>/dev/null || true
    sleep 0.5
  done
  (while kill -0 $$; do touch -c "$1" && sleep 1; done; rmdir "$1") >/dev/null 2>&1 &
  lock_keeper=$!
}

unlock() { { kill "$lock_keeper"; rmdir "$1"; } 2>/dev/null || true; }

# Sets $conda to a program that installs from conda-forge.
find_conda() {
  for conda in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
    if has "$conda"; then return; fi
  done
  return 1
}

# fetch NAME ARGUMENT...: installs from conda-forge into $cache/NAME, unless it is there.
fetch() (
  prefix=$cache/$1
  if [[ -f $prefix/.complete ]]; then exit; fi
  find_conda && mkdir -p "$cache" || exit
  lock "$prefix.fetching"
  trap 'unlock "$prefix.fetching"' EXIT
  if [[ -f $prefix/.complete ]]; then exit; fi
  say "fetching $2 from conda-forge into $prefix"
  rm -rf "$prefix"
  "$conda" create --yes --prefix "$prefix" --override-channels --channel conda-forge "${@:2}" \
    </dev/null >"$prefix.log" 2>&1 || { tail -n 20 "$prefix.log" >&2; exit 1; }
  touch "$prefix/.complete"
)

# accept_jdk FOLDER: sets $jdk if the folder holds the right JDK. Reading its release file spares starting a JVM.
# With jdk_tool=java, a runtime without a compiler will do.
accept_jdk() {
  [[ -x $1/bin/java && -x $1/bin/${jdk_tool:-javac} && -r $1/release ]] &&
    [[ $(<"$1/release") == *JAVA_VERSION=\""$JDK_VERSION"[\".-]* ]] && jdk=$1
}

accept_jdk_on_path() {
  local java
  java=$(command -v java) && java=$(readlink -f "$java") || return
  accept_jdk "${java%/bin/java}"
}

accept_installed_jdk() {
  local folder home=${HOME:-}
  for folder in /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
    {"$home",}/Library/Java/JavaVirtualMachines/*/Contents/Home \
    {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "${SDKMAN_DIR:-$home/.sdkman}"/candidates/java/* "$home"/.jdks/*; do
    if accept_jdk "$folder"; then return; fi
  done
  return 1
}

# Sets $jdk to the home of a JDK.
find_jdk() {
  accept_jdk "${JAVA_HOME:-}" || accept_jdk_on_path || accept_installed_jdk ||
    { fetch "jdk-$JDK_VERSION" "openjdk=$JDK_VERSION" && accept_jdk "$cache/jdk-$JDK_VERSION/lib/jvm"; } ||
    fail "JDK $JDK_VERSION is needed, and none is in JAVA_HOME, on the PATH or in the usual folders. Install one:
  Debian, Ubuntu   sudo apt install openjdk-$JDK_VERSION-jdk-headless
  Fedora           sudo dnf install java-$JDK_VERSION-openjdk-devel
  macOS            brew install openjdk@$JDK_VERSION
Or set JAVA_HOME to one. With micromamba, mamba or conda on the PATH, it is fetched for you."
}

# Sets $mvn to Maven, and points it at the JDK.
find_maven() {
  find_jdk
  export JAVA_HOME=$jdk
  for mvn in "${MAVEN_HOME:+$MAVEN_HOME/bin/mvn}" mvn {/opt/homebrew,/usr/local,/opt/maven}/bin/mvn \
    "${SDKMAN_DIR:-${HOME:-}/.sdkman}/candidates/maven/current/bin/mvn"; do
    if has "$mvn"; then return; fi
  done
  mvn=$cache/maven/bin/mvn
  # Maven's only dependency is a JDK, which has been found already.
  fetch maven maven=3 --no-deps ||
    fail "Maven 3.6.3 or later is needed, and none is in MAVEN_HOME or on the PATH. Install it:
  Debian, Ubuntu   sudo apt install maven
  Fedora           sudo dnf install maven
  macOS            brew install maven
With micromamba, mamba or conda on the PATH, it is fetched for you."
}
