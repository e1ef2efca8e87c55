#!/usr/bin/env bash
# Runs one of tests/fuzz's targets under libFuzzer. It needs a C++ compiler, and no nightly Rust.
#
#   scripts/fuzz.sh catalog|dump|query [SECONDS]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../tests/fuzz"

readonly target=${1:?name a target: catalog, dump or query} seconds=${2:-120}
readonly corpus=corpus/$target

mkdir -p "$corpus" artifacts
case $target in
  dump) cp ../../testdata/formats/* "$corpus" ;;
  query) split --lines 1 queries.txt "$corpus/seed-" ;;
  catalog) cp ../../src/selector/catalog/sample.toml catalog.{toml,json} "$corpus" ;;
esac

coverage=(level=4 inline-8bit-counters pc-table trace-compares)
# Naming the platform keeps these flags from build scripts, which do not link libFuzzer.
RUSTFLAGS="--cfg fuzzing -Cpasses=sancov-module ${coverage[*]/#/-Cllvm-args=-sanitizer-coverage-}" \
  cargo run --release --target "$(rustc --print host-tuple)" --example "$target" -- \
  "$corpus" -max_total_time="$seconds" -timeout=20 -artifact_prefix=artifacts/
