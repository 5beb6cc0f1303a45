#!/usr/bin/env bash
# Times drawing beside dsda-doom, and then the real window, and prints Markdown table rows:
# what, target, measured, verdict. It needs the packages dsda-doom, freedoom and xvfb.
# Usage: bench/render.sh [FOLDER OF THE PROGRAMS]
#   after: cargo build --release --workspace --bins --example window_bench
set -euo pipefail
shopt -s inherit_errexit
programs=$(realpath "${1:-target/release}")
cd "$(dirname "$0")/.."
doom=/usr/games/dsda-doom
wad=/usr/share/games/doom/freedoom1.wad
rounds=5
for needed in "$programs/cub3d" "$programs/examples/window_bench" $doom $wad /usr/bin/Xvfb; do
    [[ -e $needed ]] || { echo "$needed is missing: see the top of $0" >&2; exit 1; }
done
# shellcheck source=bench/figures.sh
source bench/figures.sh
trap 'kill "${display_server:-}" 2>/dev/null || true; rm -r "$work"' EXIT

bench() { "$programs/cub3d" bench --json --size 1920x1080 "$@"; }
in_4k() { "$programs/cub3d" bench --json --size 3840x2160 "$heaviest" --cpu-time --frames 100 "$@"; }

# The peer's finished frame is all its work but showing it, so SDL's calls for that do nothing.
for call in UpdateTexture RenderClear RenderCopy RenderPresent; do
    echo "#[no_mangle] extern \"C\" fn SDL_$call() -> i32 { 0 }"
done | rustc --crate-type cdylib -o "$work/unshown.so" -

# The CPU milliseconds of one run of the peer's first demo.
doom_ms() {
    local TIMEFORMAT='(%3U + %3S) * 1000'
    calc "$({ time HOME=$work XDG_DATA_HOME=$work SDL_VIDEODRIVER=dummy SDL_RENDER_DRIVER=software \
        LD_PRELOAD=$work/unshown.so $doom -iwad $wad -timedemo "$work/demo1.lmp" -nosound \
        -vidmode sw -geom 1920x1080w "$@" >"$work/doom.log" 2>&1 || true; } 2>&1)"
}
# A lump's place and size come before its name, in the directory that ends the file.
entry=$(grep -abo DEMO1 $wad | tail -n 1 | cut -d: -f1)
read -r place size < <(od -An -tu4 -j $((entry - 8)) -N 8 $wad)
dd if=$wad of="$work/demo1.lmp" iflag=skip_bytes,count_bytes skip="$place" count="$size" status=none

heaviest=$(find maps -name '*.cub' | while read -r map; do
    timings=$(bench "$map" --cpu-time --frames 300)
    echo "$(field frame_ms_mean <<<"$timings") $map"
done | sort -g | tail -n 1 | cut -d' ' -f2)

sed '/^[^#]*_HEIGHT /d' bench/hall.cub >"$work/flat.cub"

# Ratios are taken within a round, so that a machine whose speed drifts does not skew them.
for ((round = 0; round < rounds; round++)); do
    undrawn=$(doom_ms -nodraw)
    drawn=$(doom_ms)
    frames=$(grep -oP 'Timed \K[0-9]+' "$work/doom.log") || { cat "$work/doom.log" >&2; exit 1; }
    peer=$(calc "($drawn - $undrawn) / $frames")
    note peer "$peer"
    for test in classic:bench/classic.cub "heavy:$heaviest"; do
        timings=$(bench "${test#*:}" --cpu-time)
        mean=$(field frame_ms_mean <<<"$timings")
        note "${test%%:*}" "$mean"
        note "${test%%:*}-lead" "$(calc "$peer / $mean")"
        note "${test%%:*}-copies" "$(calc "$mean / $(field memcpy_ms <<<"$timings")")"
    done
    note split "$(calc "$(bench "$heaviest" --cpu-time --players 4 | field frame_ms_mean) / $mean")"
    portable=$(bench "$heaviest" --cpu-time --portable | field frame_ms_mean)
    note portable "$portable"
    note portable-lead "$(calc "$peer / $portable")"
    large=$(in_4k | field frame_ms_mean)
    note large "$large"
    note halved "$(calc "$(in_4k --resolution 50 | field frame_ms_mean) / $large")"
    flat=$(bench "$work/flat.cub" --cpu-time | field frame_ms_mean)
    tall=$(bench bench/hall.cub --cpu-time | field frame_ms_mean)
    note tall "$tall"
    note height "$(calc "$tall / $flat")"
    note pitch "$(calc "$(bench "$work/flat.cub" --cpu-time --pitch 10 | field frame_ms_mean) / $flat")"
    worst=$(bench bench/stress.cub --cpu-time | field frame_ms_p99)
    note worst "$worst"
    note worst-share "$(calc "$worst / $peer")"
    one=$(bench "$heaviest" | field frame_ms_mean)
    note threads "$(calc "$one / $(bench "$heaviest" --threads 2 | field frame_ms_mean)")"
done

frame() { echo "$(median "$1") ms: $(median "$1-lead") times as fast, $(median "$1-copies") × \`memcpy\`"; }
echo "| dsda-doom's finished 1920 × 1080 frame | | $(median peer) ms | |"
row "The heaviest level, \`$heaviest\`" "2.5 times as fast; aim 3" "$(frame heavy)" "$(median heavy-lead) >= 2.5"
row "The same in SSE2, without AVX2" "1.2 times as fast" \
    "$(median portable) ms: $(median portable-lead) times as fast" "$(median portable-lead) >= 1.2"
row "A classic map" "6 times as fast; aim 8" "$(frame classic)" "$(median classic-lead) >= 6"
row "99th percentile among glass and crowds" "Under dsda-doom's mean" \
    "$(median worst) ms: $(median worst-share) of it" "$(median worst-share) < 1"
row "Two threads" "1.7 times one" "$(median threads) times" "$(median threads) >= 1.7"
row "Four-way split-screen" "At most 1.3 times one view" "$(median split) times" "$(median split) <= 1.3"
row "A hall with towers and railings" "At most 1.3 times the same map flat" \
    "$(median tall) ms: $(median height) times" "$(median height) <= 1.3"
echo "| That flat map, looking 10° up | | $(median pitch) times as long | |"
echo "| The heaviest level at 3840 × 2160 | | $(median large) ms; $(median halved) of that at 50% resolution | |"

mkfifo "$work/display"
Xvfb -displayfd 3 -noreset -screen 0 1920x1080x24 3>"$work/display" 2>/dev/null &
display_server=$!
read -r display <"$work/display"
# Notes each figure under the first argument. The others are the window's size and the frame cap.
window() {
    local data figures figure
    data=$(mktemp -d -p "$work")
    printf 'version = 1\nresolution = "100%%"\nframe_cap = %s\n' "$3" >"$data/settings.toml"
    figures=$(DISPLAY=:$display "$programs/examples/window_bench" "$programs/cub3d" \
        maps/hub.cub --mute --data-dir "$data" --size "$2")
    for figure in start_ms peak_mib fps cpu key_ms hidden_cpu; do
        note "$1-$figure" "$(field $figure <<<"$figures")"
    done
}
for ((round = 0; round < 3; round++)); do
    window usual 1280x720 120
    window free 1920x1080 0
done
row "From starting \`cub3d\` to the world's first frame" "Under 250 ms; under 100 MiB at 720p" \
    "$(whole usual-start_ms) ms; $(whole usual-peak_mib) MiB" \
    "$(median usual-start_ms) < 250 && $(median usual-peak_mib) < 100"
shown() { echo "$(whole "$1-fps") frames a second, $(whole "$1-cpu")% of a core, $(median "$1-key_ms") ms from a key to its frame"; }
echo "| A 1280 × 720 window, capped at 120 | | $(shown usual) | |"
echo "| A 1920 × 1080 window, with no cap | | $(shown free) | |"
echo "| That window, hidden | | $(whole free-hidden_cpu)% of a core | |"
