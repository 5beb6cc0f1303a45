#!/usr/bin/env bash
# What the benchmarks share: figures are noted under a name, and reported by their median.
export LC_ALL=C
work=$(mktemp -d)

field() { sed -E "s/.*\"$1\":([^,}]*).*/\1/"; }
calc() { awk "BEGIN { printf \"%.2f\", $1 }"; }
note() { echo "$2" >>"$work/$1"; }
median() { sort -g "$work/$1" | awk '{ all[NR] = $1 } END { printf "%.2f", all[int((NR + 1) / 2)] }'; }
whole() { printf %.0f "$(median "$1")"; }
# What, target, measured, and the condition for having met it.
row() { echo "| $1 | $2 | $3 | $(awk "BEGIN { print ($4) ? \"met\" : \"**missed**\" }") |"; }
