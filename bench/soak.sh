#!/usr/bin/env bash
# Keeps about 64 bots coming and going on one server, and prints its memory each minute.
# Usage: bench/soak.sh [MINUTES [FOLDER OF THE PROGRAMS]]
set -euo pipefail
minutes=${1:-20}
programs=${2:-target/release}
work=$(mktemp -d)

mkfifo "$work/address"
"$programs/cub3d-server" maps/docks.cub --mode deathmatch --max-players 128 --listen 127.0.0.1:0 \
    --data-dir "$work" >"$work/address" 2>"$work/log" </dev/null &
server=$!
trap 'kill "$server"; rm -r "$work"' EXIT
read -r _ _ address <"$work/address"

# Eight crews of eight, whose shifts differ in length so that they do not leave together.
end=$((SECONDS + 60 * minutes))
crews=()
for shift_seconds in 7 13 19 29 37 47 59 71; do
    while ((SECONDS < end)); do
        "$programs/cub3d-bot" "$address" --count 8 --seconds "$shift_seconds" --json
    done >>"$work/totals" &
    crews+=($!)
done

for ((minute = 1; minute <= minutes; minute++)); do
    sleep 60
    awk -v minute="$minute" '/VmRSS/ { printf "minute %d: %.1f MiB\n", minute, $2 / 1024 }' \
        "/proc/$server/status"
done
for crew in "${crews[@]}"; do wait "$crew"; done
awk -F '[:,]' '{ joined += $2; dropped += $4 }
    END { print joined " joined, " dropped " dropped"; exit dropped > 0 }' "$work/totals"
