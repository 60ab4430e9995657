# shellcheck shell=bash disable=SC2034
# Sourced by the other scripts: goes to the project's root and finds what scripts/setup installed.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

cache=${XDG_CACHE_HOME:-$HOME/.cache}/timra
wasm_toolchain=$cache/wasm-toolchain
generators=$cache/generators
wasm_target=wasm32-unknown-unknown

# Appended, so that native builds keep the machine's own cargo.
export PATH=$PWD/node_modules/.bin:$PATH:$cache/tools/bin:$wasm_toolchain/bin

has() {
  command -v "$1" >/dev/null
}

rust_has_wasm_target() {
  [ -d "$(rustc --print target-libdir --target "$wasm_target")" ]
}

# Runs a command with a Rust that compiles to WebAssembly, and the tools installed beside it.
with_wasm_toolchain() {
  PATH=$wasm_toolchain/bin:$PATH "$@"
}
