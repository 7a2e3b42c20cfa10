#!/usr/bin/env bash
# Prints what a built site weighs, and fails if the first download is over its budget.
set -euo pipefail

# The size of the AKS Construction helper, the nearest peer.
BUDGET=276000

gzipped() {
  local total=0 file size
  for file; do
    size=$(gzip -9 <"$file" | wc -c) || exit
    total=$((total + size))
  done
  echo "$total"
}

app=$(gzipped "$1"/{index.html,manifest.json} "$1"/release-*/{boot.js,app-*})
echo "App, until the checks are live: $app bytes gzipped, of a budget of $BUDGET"
echo "Worker, loaded afterwards:      $(gzipped "$1"/release-*/worker*) bytes gzipped"
[ "$app" -le "$BUDGET" ] || { echo "The app is over its budget." >&2; exit 1; }
