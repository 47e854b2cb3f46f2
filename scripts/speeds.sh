# shellcheck shell=bash
# What the scripts that compare speeds share. It needs toolchain.sh.

# Runs a benchmark's command and gives its steps per second.
speed() {
  "$@" --seconds "${SECONDS_EACH:-5}" 2>/dev/null | sed -n 's/.*"steps_per_second": *\([0-9.]*\).*/\1/p' | grep . ||
    fail "no speed came from: $*"
}

ratio() {
  awk "BEGIN { printf \"%.2f\", $1 / $2 }"
}

median() {
  printf '%s\n' "$@" | sort -g | awk '{ v[NR] = $1 } END { print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'
}
