#!/usr/bin/env bash
# Fails if the program could reach a network: through a crate of either release, its C code, or std.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Sockets, async runtimes, HTTP, TLS and DNS. A name also stands for its NAME-... family.
readonly networking=(
  socket2 mio net2 tokio async-io async-net async-std smol polling
  attohttpc curl h2 h3 http hyper isahc minreq reqwest surf tonic tungstenite ureq
  boring native-tls openssl quinn rustls schannel security-framework
  dns-lookup hickory trust-dns git2 libssh2 ssh2 sentry
)

# One crate a line: its name, its version, and the features that are on.
crates=$(
  cargo tree --locked --target x86_64-pc-windows-gnu --target x86_64-unknown-linux-gnu \
    --edges normal,build --prefix none --no-dedupe --format '{p} {f}' | grep . | sort -u
)

# The folders of the crates that are written in C.
mapfile -t c_crates < <(
  cargo metadata --locked --format-version 1 |
    grep -oP '"manifest_path":"\K[^"]*/tree-sitter[^"/]*(?=/Cargo.toml")'
)

found=$(
  grep -rnE --include='*.[ch]' '# *include *<(sys/socket|netdb|netinet|arpa|winsock|ws2|winhttp|wininet)' \
    "${c_crates[@]}" || true
  grep -E "^($(IFS='|' && echo "${networking[*]}"))[-_ ]" <<<"$crates" || true
  grep -E '^(nix|rustix) .*\b(net|socket)\b' <<<"$crates" || true
  grep -rnE '\bnet::|\b(TcpStream|TcpListener|UdpSocket|UnixStream)\b' src || true
)
if [[ -n $found ]]; then
  printf 'networking found:\n%s\n' "$found" >&2
  exit 1
fi
echo "no networking in src or in any dependency"
