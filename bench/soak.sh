#!/usr/bin/env bash
# Keeps about 160 bots coming and going on one server, which goes through the modes on three threads,
# and prints its memory each minute. Usage: bench/soak.sh [MINUTES [FOLDER OF THE PROGRAMS]]
set -euo pipefail
minutes=${1:-20}
programs=${2:-target/release}
work=$(mktemp -d)

mkfifo "$work/address"
rotation=("maps/docks.cub,mode=deathmatch" "maps/bastions.cub,mode=ctf" "maps/holdout.cub,mode=survival"
    "maps/foundry.cub,mode=teams" "maps/docks.cub,mode=coop")
"$programs/cub3d-server" --rotation "${rotation[@]}" --time-limit 0.2 --threads 3 --bots 8 \
    --max-players 256 --results "$work/results" --listen 127.0.0.1:0 --data-dir "$work" \
    >"$work/address" 2>"$work/log" </dev/null &
server=$!
trap 'kill "$server"; rm -r "$work"' EXIT
read -r _ _ address <"$work/address"

# Eight crews of twenty, whose shifts differ in length so that they do not leave together. Past 128
# connections, the server starts further threads for them.
end=$((SECONDS + 60 * minutes))
crews=()
for shift_seconds in 7 13 19 29 37 47 59 71; do
    while ((SECONDS < end)); do
        "$programs/cub3d-bot" "$address" --count 20 --seconds "$shift_seconds" --json
    done >>"$work/totals" &
    crews+=($!)
done

for ((minute = 1; minute <= minutes; minute++)); do
    sleep 60
    awk -v minute="$minute" '/VmRSS/ { mib = $2 / 1024 }
        /Threads/ { printf "minute %d: %.1f MiB, %d threads\n", minute, mib, $2 }' "/proc/$server/status"
done
for crew in "${crews[@]}"; do wait "$crew"; done
echo "rounds: $(grep -o '"mode":"[a-z]*"' "$work/results" | cut -d '"' -f 4 | sort | uniq -c | xargs)"
if grep -E 'ERROR|panicked' "$work/log"; then exit 1; fi
awk -F '[:,]' '{ joined += $2; dropped += $4 }
    END { print joined " joined, " dropped " dropped"; exit dropped > 0 }' "$work/totals"
