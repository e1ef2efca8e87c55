#!/usr/bin/env bash
# Builds dist/ on x86-64 Linux: the Windows .exe, a static Linux binary, a zip, two wheels,
# completions and checksums. docs/releasing.md lists what it needs.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

readonly name=uia-selector-report
readonly windows=x86_64-pc-windows-gnu linux=x86_64-unknown-linux-gnu
readonly target_dir=${CARGO_TARGET_DIR:-target}
readonly tools=$target_dir/release-tools

fail() {
  echo "release: $1" >&2
  exit 1
}

# build TARGET [CARGO_FLAG...]
build() {
  # A panic names its source file, which should not give away the builder's folders.
  local flags=(
    -Ctarget-feature=+crt-static
    "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=crates"
    "--remap-path-prefix=$sysroot=rust"
  )
  CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") \
    cargo build --profile dist --locked --target "$@"
}

for program in cargo x86_64-w64-mingw32-{gcc,objdump} python3 readelf sha256sum; do
  command -v "$program" >/dev/null || fail "$program is not on PATH; see docs/releasing.md"
done
sysroot=$(rustc --print sysroot)

[[ -x $tools/bin/pip ]] || python3 -m venv "$tools"
"$tools/bin/pip" install --quiet --disable-pip-version-check -r scripts/package-requirements.txt

if [[ -d $sysroot/lib/rustlib/$windows ]]; then
  build "$windows"
elif [[ -d $sysroot/lib/rustlib/src/rust/library ]]; then
  RUSTC_BOOTSTRAP=1 build "$windows" -Zbuild-std=std,panic_unwind
else
  fail "Rust has neither the $windows target nor rust-src; see docs/releasing.md"
fi
build "$linux"

if [[ $(readelf --dynamic "$target_dir/$linux/dist/$name") == *NEEDED* ]]; then
  fail "the Linux binary is not static"
fi
imports=$(x86_64-w64-mingw32-objdump --private-headers "$target_dir/$windows/dist/$name.exe")
if grep -Ei 'DLL Name: (ws2_32|wsock32|winhttp|wininet|user32|uiautomationcore)' <<<"$imports"; then
  fail "the .exe imports a library for networking, windows or live UI Automation"
fi

rm -rf dist
mkdir -p dist/completions
cp "$target_dir/$windows/dist/$name.exe" "$target_dir/$linux/dist/$name" dist/
"$tools/bin/python" scripts/package.py "dist/$name.exe" --platform win_amd64 --zip --out dist
# A static binary needs no C library, so one wheel serves glibc and musl.
"$tools/bin/python" scripts/package.py "dist/$name" --out dist \
  --platform manylinux2014_x86_64 manylinux_2_17_x86_64 musllinux_1_1_x86_64
cd dist
"./$name" completions powershell >"completions/$name.ps1"
"./$name" completions bash >"completions/$name.bash"
"./$name" completions zsh >"completions/_$name"
"./$name" completions fish >"completions/$name.fish"
sha256sum "$name.exe" "$name" "$name"-*.zip uia_*.whl completions/* | tee SHA256SUMS
