# shellcheck shell=bash
# Starts the command line's JVM; sourced after toolchain.sh by the launchers of the checkout and of the archive.

main=dev.canter.apps/dev.canter.apps.Main

# In the C locale of containers and batch jobs, a JVM turns all but ASCII in arguments and paths into "?". It also uses
# that locale if LC_* or LANG names one that is not installed. `locale` then prints a warning, which has spaces in it.
if [[ $OSTYPE == linux* && $(locale charmap 2>&1) =~ ^ANSI_X3|ASCII|\  ]]; then
  { export LC_ALL=C.UTF-8; } 2>/dev/null
fi

# find_classes LIB: sets $classes to the path of the class data sharing archive for these jars and this JDK.
find_classes() {
  local key
  # shellcheck disable=SC2154 # find_jdk sets it.
  key=$(cksum <<<"$1 $jdk $(<"$jdk/release")")
  classes=${1%/*}/classes-${key%% *}.jsa
}

# archive_classes ROOT LIB: makes that archive from a short run, which saves half a second at each start. One process
# tries once; failure is harmless. It includes the JDK's classes, as the JDK's archive is for another object alignment.
archive_classes() {
  find_classes "$2"
  mkdir "$classes.tried" 2>/dev/null || return 0
  local java=("$jdk/bin/java" "@$1/scripts/jvm.options" --module-path "$2") list=$classes.tried/list
  {
    CUDA_VISIBLE_DEVICES='' CANTER_OPENCL_LIBRARY=none "${java[@]}" "-XX:DumpLoadedClassList=$list" --module "$main" doctor &&
      "${java[@]}" -Xshare:dump "-XX:SharedClassListFile=$list" "-XX:SharedArchiveFile=$classes.tried/new" --module "$main" &&
      mv "$classes.tried/new" "$classes"
  } </dev/null >/dev/null 2>&1 || true
}

# share_heap ARGUMENT...: divides 75% of the memory among this machine's ranks. A running JVM cannot shrink its limit.
share_heap() {
  local ranks=${OMPI_COMM_WORLD_LOCAL_SIZE:-${SLURM_STEP_TASKS_PER_NODE:-1}} word before=''
  for word; do
    if [[ $before == --ranks || $word == --ranks=* ]]; then ranks=${word#--ranks=}; fi
    before=$word
  done
  [[ $ranks =~ ^[1-9][0-9]{0,2} ]] || return 0
  ranks=${BASH_REMATCH[0]}
  options+=("-XX:MaxRAMPercentage=$((75 / ranks)).$((750 / ranks % 10))$((7500 / ranks % 10))")
}

# start_canter ROOT LIB [-JOPTION...] ARGUMENT...: replaces this process. ROOT holds scripts/, and LIB the jars.
start_canter() {
  local root=$1 lib=$2 options
  shift 2
  set -f
  options=("@$root/scripts/jvm.options")
  share_heap "$@"
  # shellcheck disable=SC2206 # The options are meant to split into words.
  options+=(${CANTER_JAVA_OPTS:-})
  while [[ ${1:-} == -J?* ]]; do
    options+=("${1#-J}")
    shift
  done
  find_classes "$lib"
  if [[ ${1:-} == train && ! -e $classes.tried ]]; then archive_classes "$root" "$lib"; fi
  # The JVM would say on standard output that the Vector API keeps it from using a part of the file.
  if [[ -f $classes ]]; then options=("-XX:SharedArchiveFile=$classes" '-Xlog:cds*=off,aot*=off' "${options[@]}"); fi
  exec "$jdk/bin/java" "${options[@]}" --module-path "$lib" --module "$main" "$@"
}
