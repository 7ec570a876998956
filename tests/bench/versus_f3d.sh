#!/usr/bin/env bash
# usage: xvfb-run -a tests/bench/versus_f3d.sh SCENE...
# Whole processes, from file to a 1280x720 PNG at one sample a pixel, with warm shader caches: the first scene alone,
# and then a batch of 100 made from all of them. Needs the packages f3d and time. Starting Xvfb is not counted.
set -euo pipefail
gnomon=("${GNOMON:-build/gnomon}" render --device cpu --size 1280x720 --samples 1)
f3d=(f3d --dry-run --quiet --resolution "1280,720")
scenes=("$@")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Prints the run with the median wall time.
measure() {
    local label=$1 runs=$2 run
    shift 2
    for ((run = 0; run < runs; ++run)); do
        /usr/bin/time --append --output "$work/$label" --format '%e s wall, %U + %S s of CPU, %M KiB' "$@"
    done
    printf '%-16s %s\n' "$label" "$(sort -n "$work/$label" | sed -n "$(((runs + 1) / 2))p")"
}

batch=()
for ((i = 0; i < 100; ++i)); do batch+=("${scenes[i % $#]}"); done
for scene in "${scenes[@]}"; do "${f3d[@]}" "$scene" --output "$work/f3d.png"; done
"${gnomon[@]}" "${scenes[@]}" -o "$work/{index}.png"

measure "gnomon, one" 11 "${gnomon[@]}" "$1" -o "$work/gnomon.png"
measure "f3d, one" 11 "${f3d[@]}" "$1" --output "$work/f3d.png"
measure "gnomon, 100" 1 "${gnomon[@]}" "${batch[@]}" -o "$work/{index}.png"
printf '%s\0' "${batch[@]}" >"$work/list"
measure "f3d, 100" 1 xargs --arg-file "$work/list" -0 -n 1 "${f3d[@]}" --output "$work/f3d.png"
