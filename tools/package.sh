#!/usr/bin/env bash
# Packs what ./dev build made into target/package/.
set -euo pipefail

binary=target/release/aks-designer
version=$("$binary" --version | cut -d' ' -f2)
out=target/package
rm -rf "$out"
stage=$out/stage

with_notices() {
  mkdir -p "$1"
  cp LICENSE docs/credits.md "$1"
}

site=aks-designer-site-$version
with_notices "$stage/$site"
cp -R dist/. "$stage/$site"
tar -czf "$out/$site.tar.gz" -C "$stage" "$site"

# Laid out like /usr/local, so that it unpacks there with --strip-components=1.
tool=aks-designer-$version-$(rustc -vV | sed -n 's/^host: //p')
prefix=$stage/$tool
with_notices "$prefix/share/doc/aks-designer"
mkdir -p "$prefix"/{bin,share/bash-completion/completions,share/zsh/vendor-completions,share/fish/vendor_completions.d}
cp "$binary" "$prefix/bin"
"$binary" completions bash >"$prefix/share/bash-completion/completions/aks-designer"
"$binary" completions zsh >"$prefix/share/zsh/vendor-completions/_aks-designer"
"$binary" completions fish >"$prefix/share/fish/vendor_completions.d/aks-designer.fish"
tar -czf "$out/$tool.tar.gz" -C "$stage" "$tool"

if command -v dpkg-deb >/dev/null; then
  mkdir -p "$stage/deb/DEBIAN"
  cp -R "$prefix" "$stage/deb/usr"
  cat >"$stage/deb/DEBIAN/control" <<CONTROL
Package: aks-designer
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: The AKS Designer contributors
Depends: libc6, libgcc-s1
Description: Checks, converts and compares Azure Kubernetes Service designs
CONTROL
  dpkg-deb --root-owner-group --build "$stage/deb" "$out" >/dev/null
fi

rm -rf "$stage"
ls -l "$out"
