# shellcheck shell=bash
# Sourced by ./dev. Each need_* function installs a tool once, under $AKS_TOOLS.

export AKS_TOOLS=${AKS_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/aks-designer}
# Cargo's own bin comes last: ahead of ours, `cargo clippy` would run another toolchain's.
export PATH="$AKS_TOOLS/rust/bin:$AKS_TOOLS/python/bin:$PATH:$AKS_TOOLS/extras/bin:${CARGO_HOME:-$HOME/.cargo}/bin"

RUST_VERSION=1.96
TRUNK_VERSION=0.21.14
trunk_flags=(--skip-version-check)

have() { command -v "$1" >/dev/null; }

fail() {
  echo "$*" >&2
  exit 1
}

# from_conda FOLDER PACKAGE...
from_conda() {
  echo "Installing ${*:2} in $AKS_TOOLS/$1" >&2
  local action=create
  [ ! -d "$AKS_TOOLS/$1/conda-meta" ] || action=install
  micromamba "$action" -y -q -p "$AKS_TOOLS/$1" --override-channels -c conda-forge "${@:2}"
}

need_rust() {
  if have micromamba; then
    [ -x "$AKS_TOOLS/rust/bin/wasm-opt" ] ||
      from_conda rust "rust=$RUST_VERSION" "rust-std-wasm32-unknown-unknown=$RUST_VERSION" "trunk=$TRUNK_VERSION" binaryen
  elif have rustup; then
    export RUSTUP_TOOLCHAIN=$RUST_VERSION
    [[ $(rustup toolchain list) == *"$RUST_VERSION"* && $(rustup target list --installed) == *wasm32-unknown-unknown* ]] ||
      rustup toolchain install "$RUST_VERSION" --profile minimal -c clippy -c rustfmt -t wasm32-unknown-unknown
  else
    fail "Install rustup (https://rustup.rs) or micromamba (https://mamba.readthedocs.io), then run this again."
  fi
  have cc || fail "Rust needs a C linker: install build-essential, or Xcode's command line tools."
}

need_trunk() {
  need_rust
  have trunk || cargo install trunk --version "$TRUNK_VERSION" --locked --root "$AKS_TOOLS/rust"
  # The tool must be the very version of the library.
  local version
  version=$(awk -F'"' '/^name = "wasm-bindgen"$/ { getline; print $2 }' Cargo.lock)
  [ "$(wasm-bindgen -V 2>/dev/null)" = "wasm-bindgen $version" ] ||
    cargo install wasm-bindgen-cli --version "$version" --locked --force --bin wasm-bindgen --root "$AKS_TOOLS/rust"
  cargo fetch --locked
  # Without wasm-opt, Trunk downloads its own.
  if have wasm-opt; then trunk_flags+=(--offline); fi
}

# need_program COMMAND CONDA_PACKAGE
need_program() {
  have "$1" && return
  have micromamba || fail "Install $2, then run this again."
  from_conda extras "$2"
}

need_node_packages() {
  need_program npm nodejs
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
}

need_browsers() {
  need_node_packages
  if have micromamba && [ ! -x "$AKS_TOOLS/firefox/bin/geckodriver" ]; then
    from_conda firefox firefox=157 geckodriver=0.37
  fi
  if have chromium; then
    return
  elif [ "$(id -u)" = 0 ] && have apt-get; then
    apt-get update -q && apt-get install -y -q chromium
  else
    npx playwright install chromium
  fi
}

need_python() {
  need_program python3 python
  local requirements=tests/verify/requirements.txt installed=$AKS_TOOLS/python/requirements.txt
  cmp -s "$requirements" "$installed" && return
  python3 -m venv "$AKS_TOOLS/python"
  "$AKS_TOOLS/python/bin/pip" install -q --disable-pip-version-check -r "$requirements"
  cp "$requirements" "$installed"
  hash -r
}
