#!/usr/bin/env bash
# Measures the game in Chromium, and prints Markdown table rows: what, target, measured, verdict.
# It needs Node.js 20, the packages chromium and openssl, and what bench/distance.py needs.
# Usage: bench/web.sh [FOLDER OF THE PROGRAMS], after: cargo build --release --workspace --bins
set -euo pipefail
CUB3D_PROGRAMS=$(realpath "${1:-target/release}")
export CUB3D_PROGRAMS
cd "$(dirname "$0")/.."
source .ci/targets.sh

packaging/build-web >&2
npm ci --prefix client/web --no-audit --no-fund >&2
tests/internet host=public player=public -- bench/distance.py 0.05 sh -ec '
    tc -netns host qdisc add dev wan root tbf rate 20mbit burst 16kb latency 50ms
    ip netns exec player node client/web/bench/main.js'

# WASI is the same WebAssembly, with a way to print, which the tests' harness needs.
add_target wasm32-wasip1 >&2
configure wasm32-wasip1 RUNNER "node --no-warnings $PWD/client/web/bench/wasi.js"
if played=$(cargo test --locked -p cub3d-world --target wasm32-wasip1 --test world golden_hash) &&
    grep -q ' 1 passed' <<<"$played"; then
    echo "| The worlds' golden hashes, in WebAssembly | The same | The same | met |"
else
    echo "| The worlds' golden hashes, in WebAssembly | The same | The test failed | **missed** |"
fi
