#!/usr/bin/env bash
# Measures the server beside OpenArena's, and prints Markdown table rows: what, target, measured,
# verdict. It needs curl. The row `bots` fetches OpenArena's packages (400 MB) without installing them.
# Usage: bench/server.sh [ROW...]    The rows: 26 256 512 1024 bots memory sleepers monsters
# PROGRAMS and OPENARENA name folders, and ROUNDS and ROUND_SECONDS shorten or lengthen a run.
set -euo pipefail
shopt -s inherit_errexit
all=(26 256 512 1024 bots memory sleepers monsters)
rows=("${@:-${all[@]}}")
for name in "${rows[@]}"; do
    [[ " ${all[*]} " == *" $name "* ]] || { echo "there is no row $name; they are ${all[*]}" >&2 && exit 2; }
done
programs=$(realpath "${PROGRAMS:-target/release}")
arena=$(realpath -m "${OPENARENA:-target/openarena}")
# OpenArena must reach no master server, so all of this runs where there is only loopback.
if [[ ${ISOLATED:-} != yes ]]; then
    if [[ " ${rows[*]} " == *" bots "* && ! -d $arena ]]; then
        debs=$(mktemp -d)
        (cd "$debs" && apt-get download -qq ioquake3-server openarena-{server,data,085-data,088-data} \
            openarena-081-{maps,misc,players,players-mature,textures})
        for deb in "$debs"/*.deb; do dpkg-deb -x "$deb" "$arena"; done
        rm -r "$debs"
    fi
    ISOLATED=yes exec unshare --net --map-root-user "$0" "${rows[@]}"
fi
ip link set lo up
cd "$(dirname "$0")/.."
# shellcheck source=bench/figures.sh
source bench/figures.sh
trap 'kill $(jobs -p) 2>/dev/null || true; rm -r "$work"' EXIT
rounds=${ROUNDS:-3}
seconds=${ROUND_SECONDS:-15}

# Pillars in every fourth cell, and a spawn in every eighth.
hall() {
    awk -v side="$1" 'BEGIN { for (y = 0; y < side; y++) { for (x = 0; x < side; x++) {
        wall = x % (side - 1) == 0 || y % (side - 1) == 0 || (x % 4 == 0 && y % 4 == 0)
        printf wall ? "1" : x % 8 == 2 && y % 8 == 2 ? "E" : "0" } print "" } }' >"$work/hall-$1.cub"
    echo "$work/hall-$1.cub"
}

# Rooms with doors and a monster each. Everyone starts in the north-west corner.
rooms() {
    awk -v side="$1" 'BEGIN { print "INCLUDE assets/kit/kit.cub\n"
        for (y = 0; y < side; y++) { for (x = 0; x < side; x++) { a = x % 16; b = y % 16
            if (x % (side - 1) == 0 || y % (side - 1) == 0) printf "1"
            else if (a == 0) printf b == 8 ? "d" : "1"
            else if (b == 0) printf a == 8 ? "D" : "1"
            else printf a == 4 && b == 4 ? "e" : a == 12 && b == 12 && x < 64 && y < 64 ? "E" : "0"
        } print "" } }' >"$work/rooms-$1.cub"
    echo "$work/rooms-$1.cub"
}

cpu_ns() { cat "/proc/$1"/task/*/schedstat | awk '{ sum += $1 } END { printf "%.0f", sum }'; }
metric() { curl -sf 127.0.0.1:8080/metrics | awk -v name="$1" 'index($1, name) == 1 { sum += $2 } END { print sum + 0 }'; }
# Each packet also has 28 bytes of IPv4 and UDP headers.
sent_bytes() { calc "$(metric cub3d_sent_bytes_total) + 28 * $(metric cub3d_sent_packets_total)"; }

# The percent of a core that a process takes over the next while.
cpu_percent() {
    local before start
    before=$(cpu_ns "$1") start=$(date +%s%N)
    sleep "$seconds"
    calc "100 * ($(cpu_ns "$1") - $before) / ($(date +%s%N) - $start)"
}

last() { tail -n 1 "$work/$1"; }
peak_mib() { awk '/VmHWM/ { print $2 / 1024 }' "/proc/$server/status"; }

serve() {
    : >"$work/log"
    "$programs/cub3d-server" "$@" --max-players 1024 --frag-limit 0 --seed 1 \
        --listen 127.0.0.1 --http 127.0.0.1:8080 --data-dir "$work" >"$work/log" 2>&1 </dev/null &
    server=$!
    until grep -q 'listening on' "$work/log"; do kill -0 $server; sleep 0.1; done
}

# Waits for so many players, for as long as this process runs, and then for them to start fighting.
await_players() {
    until (($(metric cub3d_players) == $1)); do kill -0 "$2"; sleep 0.5; done
    sleep 4
}

# Notes each figure under a name. Then: the bots over QUIC, and the server's flags.
measure() {
    local name=$1 count=$2 bots ticks busy sent start drivers snapshots settling=$(($2 >= 512 ? 8 : 0))
    shift 2
    serve "$@"
    "$programs/cub3d-bot" 127.0.0.1 --count "$count" --seconds $((seconds + settling + 6)) --json >"$work/bots" &
    bots=$!
    await_players "$count" $bots
    # Hundreds of handshakes may have overloaded it, and it takes a while to step back up.
    sleep $settling
    snapshots=$(metric cub3d_snapshots_per_second)
    sent=$(sent_bytes) drivers=$(cpu_ns $bots)
    ticks=$(metric cub3d_tick_seconds_count) busy=$(metric cub3d_tick_seconds_sum) start=$EPOCHREALTIME
    note "$name-cpu" "$(cpu_percent $server)"
    ticks=$(($(metric cub3d_tick_seconds_count) - ticks))
    note "$name-rate" "$(calc "$ticks / ($EPOCHREALTIME - $start)")"
    note "$name-drivers" "$(calc "($(cpu_ns $bots) - $drivers) / 1e7 / ($EPOCHREALTIME - $start)")"
    note "$name-tick" "$(calc "1e6 * ($(metric cub3d_tick_seconds_sum) - $busy) / $ticks")"
    note "$name-down" "$(calc "($(sent_bytes) - $sent) / ($EPOCHREALTIME - $start) / $count / 1000")"
    note "$name-snapshots" "$(printf '%s\n' "$snapshots" "$(metric cub3d_snapshots_per_second)" | sort -n | head -n 1)"
    note "$name-mib" "$(peak_mib)"
    wait $bots
    field dropped <"$work/bots" >>"$work/$name-dropped"
    kill $server && wait $server
}

measure_openarena() {
    local bots=() setting settings=() peer
    for name in Angelyss Arachna Ayumi Beret Gargoyle Grism Grunt Kyonshi Liz Major Merman Neko \
        Penguin Sarge Sergei Skelebot; do
        bots+=("addbot $name 4;")
    done
    mkdir -p "$work/peer/baseoa"
    echo "devmap oa_dm3; wait 20; ${bots[*]}" >"$work/peer/baseoa/bench.cfg"
    for setting in com_basegame=baseoa com_protocol=71 com_legacyprotocol=71 dedicated=1 \
        net_ip=127.0.0.1 sv_master{1,2,3,4,5}= sv_fps=60 sv_maxclients=64 sv_pure=0 fraglimit=0 \
        "fs_basepath=$arena/usr/lib/openarena-server" "fs_homepath=$work/peer"; do
        settings+=(+set "${setting%%=*}" "${setting#*=}")
    done
    "$arena/usr/lib/ioquake3/ioq3ded" "${settings[@]}" +exec bench.cfg >"$work/log" 2>&1 </dev/null &
    peer=$!
    until (($(grep -c ClientBegin "$work/log") >= 16)); do kill -0 $peer; sleep 0.5; done
    sleep 4
    note peer-cpu "$(cpu_percent $peer)"
    kill $peer && { wait $peer || true; }
}

traffic_row() {
    row "Traffic down to one of $1" "8 kB/s" "$(median "$2") kB/s" "$(median "$2") <= 8"
}

# So many bots, in a hall of this side. Then the targets, in percent of a core and in MiB.
crowd_rows() {
    local count=$1 side=$2 cpu=$3 mib=$4 dropped
    # The other core is the bots'.
    for ((round = 0; round < rounds; round++)); do
        measure "$count" "$count" "$(hall "$side")" --mode deathmatch --threads 1
    done
    dropped=$(awk '{ sum += $1 } END { print sum }' "$work/$count-dropped")
    row "$count bots over QUIC in $side × $side" "60 ticks and 30 snapshots a second, $cpu% of a core, $mib MiB" \
        "$(whole "$count-rate") and $(whole "$count-snapshots"), $(whole "$count-cpu")%, $(whole "$count-mib") MiB, $dropped dropped; a tick takes $(whole "$count-tick") µs" \
        "$(median "$count-rate") >= 59.8 && $(median "$count-snapshots") == 30 && $dropped == 0 && $(median "$count-cpu") <= $cpu && $(median "$count-mib") <= $mib"
    traffic_row "$count" "$count-down"
}

row_26() {
    for ((round = 0; round < rounds; round++)); do measure 26 26 "$(hall 22)" --mode deathmatch; done
    echo "| 26 bots over QUIC in 22 × 22 | | $(median 26-cpu)% of a core, $(whole 26-mib) MiB, $(median 26-down) kB/s down to each | |"
}

row_256() { crowd_rows 256 65 35 100; }

row_512() {
    crowd_rows 512 93 80 150
    row "\`cub3d-bot\`, driving those 512" "Under one core" "$(whole 512-drivers)%" "$(median 512-drivers) < 95"
}

row_1024() {
    "$programs/examples/crowd" 1024 129 2 "$seconds" "$rounds" >"$work/1024"
    for name in mean_ms p99_ms down_kb; do field $name <"$work/1024" >"$work/1024-$name"; done
    row "1,024 in 129 × 129, with recorded inputs" "A tick under 16 ms on two threads" \
        "$(median 1024-mean_ms) ms; 99% within $(median 1024-p99_ms)" "$(median 1024-mean_ms) < 16"
    traffic_row 1,024 1024-down_kb
}

row_bots() {
    for ((round = 0; round < rounds; round++)); do
        serve "$(hall 33)" --mode deathmatch --bots 16
        await_players 16 $server
        note own-cpu "$(cpu_percent $server)"
        kill $server && wait $server
        measure_openarena
        note share "$(calc "$(last own-cpu) / $(last peer-cpu)")"
    done
    row "16 of its own bots" "A quarter of OpenArena's CPU" \
        "$(median own-cpu)% of a core against $(median peer-cpu)%: $(median share)" "$(median share) <= 0.25"
}

# One run is enough, since memory hardly varies.
row_memory() {
    local count
    for count in 16 400 784; do
        serve "$(hall 65)" --mode deathmatch --bots $count
        await_players $count $server
        note "memory-$count" "$(peak_mib)"
        kill $server && wait $server
    done
    note growth "$(calc "($(last memory-784) - $(last memory-400)) / ($(last memory-400) - $(last memory-16))")"
    row "The memory of its own bots" "In step: the second 384 take at most 1.25 times the first" \
        "$(whole memory-16), $(whole memory-400) and $(whole memory-784) MiB for 16, 400 and 784: $(last growth)" "$(last growth) <= 1.25"
}

row_sleepers() {
    for ((round = 0; round < rounds; round++)); do
        measure small 16 "$(rooms 209)"
        measure large 16 "$(rooms 673)"
        note sleepers "$(calc "$(last large-tick) / $(last small-tick)")"
    done
    row "Ten times the map and its sleeping monsters" "At most 1.5 times the tick" \
        "$(median sleepers) times $(whole small-tick) µs" "$(median sleepers) <= 1.5"
}

row_monsters() { "$programs/examples/monsters"; }

for chosen in "${rows[@]}"; do "row_$chosen"; done
