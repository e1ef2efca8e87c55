#!/usr/bin/env bash
# Runs the tests, writes the sample's reports, and checks that they hold no visible text and name
# no action. verify-n14-uia-selector-report.ps1 does the same on Windows.
set -euo pipefail

readonly dump=testdata/n12r-2026-07-09-uia-redacted.json
readonly catalog=src/selector/catalog/sample.toml
readonly json=runs/n14-selector-report/n12r-selector-report.json
readonly markdown=runs/n14-selector-report/n12r-selector-report.md
readonly expected=(
  ok=true catalog_size=10 matched_count=10 unmatched_count=0 ambiguous_count=0
)
readonly forbidden=(
  '"name"'
  '"value"'
  '国网甘肃省电力公司'
  send_after_approval
  send_file_after_approval
  receive_file_after_approval
  open_conversation
  InvokePattern
  ValuePattern.SetValue
)

fail() {
  echo "N14 UIA selector report verification failed: $1" >&2
  exit 1
}

command -v cargo >/dev/null || fail "cargo was not found on PATH; install Rust first"
CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.."

cargo test || fail "the tests did not pass"

# A report from an earlier run must not pass for this one's.
rm -f "$json" "$markdown"
# The catalog is named so that a uia-selectors.toml in the checkout does not take its place.
cargo run --quiet -- --dump "$dump" --catalog "$catalog" \
  --out-json "$json" --out-md "$markdown" --strict || fail "the strict check exited with $?"

for report in "$json" "$markdown"; do
  [[ -s $report ]] || fail "$report was not written"
  for text in "${forbidden[@]}"; do
    if grep --quiet --fixed-strings -- "$text" "$report"; then
      fail "$report contains $text"
    fi
  done
done

for field in "${expected[@]}"; do
  key=${field%=*} value=${field#*=}
  grep --quiet --line-regexp --fixed-strings "  \"$key\": $value," "$json" ||
    fail "$key is not $value in $json"
done

echo "N14 UIA selector report verification passed."
