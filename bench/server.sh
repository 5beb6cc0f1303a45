#!/usr/bin/env bash
# Measures the server beside OpenArena's, and prints Markdown table rows: what, target, measured,
# verdict. It needs curl, and fetches OpenArena's packages (400 MB) without installing them.
# Usage: bench/server.sh [FOLDER OF THE PROGRAMS [FOLDER FOR OPENARENA]]
set -euo pipefail
shopt -s inherit_errexit
# OpenArena must reach no master server, so all of this runs where there is only loopback.
if [[ ${ISOLATED:-} != yes ]]; then
    arena=$(realpath -m "${2:-target/openarena}")
    if [[ ! -d $arena ]]; then
        debs=$(mktemp -d)
        (cd "$debs" && apt-get download -qq ioquake3-server openarena-{server,data,085-data,088-data} \
            openarena-081-{maps,misc,players,players-mature,textures})
        for deb in "$debs"/*.deb; do dpkg-deb -x "$deb" "$arena"; done
        rm -r "$debs"
    fi
    ISOLATED=yes exec unshare --net --map-root-user "$0" "${1:-target/release}" "$arena"
fi
ip link set lo up
programs=$(realpath "$1")
arena=$2
cd "$(dirname "$0")/.."
# shellcheck source=bench/figures.sh
source bench/figures.sh
trap 'kill $(jobs -p) 2>/dev/null || true; rm -r "$work"' EXIT
rounds=3
seconds=15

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
    sleep $seconds
    calc "100 * ($(cpu_ns "$1") - $before) / ($(date +%s%N) - $start)"
}

# Notes each figure under a name. Then: bots over QUIC, the server's own bots, and its flags.
measure() {
    local name=$1 remote=$2 own=$3 server bots ticks busy sent start
    shift 3
    "$programs/cub3d-server" "$@" --bots "$own" --max-players 1024 --frag-limit 0 --seed 1 \
        --listen 127.0.0.1 --http 127.0.0.1:8080 --data-dir "$work" >"$work/log" 2>&1 </dev/null &
    server=$!
    until grep -q 'listening on' "$work/log"; do kill -0 $server && sleep 0.1; done
    "$programs/cub3d-bot" 127.0.0.1 --count "$remote" --seconds $((seconds + 7)) --json >"$work/bots" &
    bots=$!
    until (($(metric cub3d_players) == remote + own)); do kill -0 $bots && sleep 0.5; done
    sleep 4
    sent=$(sent_bytes)
    ticks=$(metric cub3d_tick_seconds_count) busy=$(metric cub3d_tick_seconds_sum) start=$EPOCHREALTIME
    note "$name-cpu" "$(cpu_percent $server)"
    ticks=$(($(metric cub3d_tick_seconds_count) - ticks))
    note "$name-rate" "$(calc "$ticks / ($EPOCHREALTIME - $start)")"
    note "$name-tick" "$(calc "1e6 * ($(metric cub3d_tick_seconds_sum) - $busy) / $ticks")"
    note "$name-down" "$(calc "($(sent_bytes) - $sent) / ($EPOCHREALTIME - $start) / $remote / 1000")"
    note "$name-mib" "$(awk '/VmHWM/ { print $2 / 1024 }' /proc/$server/status)"
    wait $bots
    field dropped <"$work/bots" >>"$work/dropped"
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
    until (($(grep -c ClientBegin "$work/log") >= 16)); do kill -0 $peer && sleep 0.5; done
    sleep 4
    note peer-cpu "$(cpu_percent $peer)"
    kill $peer && { wait $peer || true; }
}

last() { tail -n 1 "$work/$1"; }
for ((round = 0; round < rounds; round++)); do
    measure crowd 256 0 "$(hall 65)" --mode deathmatch
    measure party 26 0 "$(hall 22)" --mode deathmatch
    note growth "$(calc "($(last crowd-cpu) / 256) / ($(last party-cpu) / 26)")"
    measure own 2 16 "$(hall 33)" --mode deathmatch
    measure_openarena
    note share "$(calc "$(last own-cpu) / $(last peer-cpu)")"
    measure small 16 0 "$(rooms 209)"
    measure large 16 0 "$(rooms 673)"
    note sleepers "$(calc "$(last large-tick) / $(last small-tick)")"
done

dropped=$(awk '{ sum += $1 } END { print sum }' "$work/dropped")
row "256 bots over QUIC in 65 × 65" "60 ticks a second, none dropped, 70% of a core, 100 MiB" \
    "$(median crowd-rate) ticks, $dropped dropped, $(whole crowd-cpu)%, $(whole crowd-mib) MiB; a tick takes $(whole crowd-tick) µs" \
    "$(median crowd-rate) >= 59.9 && $dropped == 0 && $(median crowd-cpu) <= 70 && $(median crowd-mib) <= 100"
row "CPU for each player, from 26 to 256" "Grows at most 1.5 times" \
    "$(median growth) times" "$(median growth) <= 1.5"
row "16 of its own bots and two clients" "A quarter of OpenArena's CPU" \
    "$(median own-cpu)% of a core against $(median peer-cpu)%: $(median share)" "$(median share) <= 0.25"
row "Ten times the map and its sleeping monsters" "At most 1.5 times the tick" \
    "$(median sleepers) times $(whole small-tick) µs" "$(median sleepers) <= 1.5"
cost() { echo "| One of $2 players | | $(calc "$(median "$1-cpu") / $2")% of a core, $(median "$1-down") kB/s down | |"; }
cost party 26
cost crowd 256
