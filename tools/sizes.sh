#!/usr/bin/env bash
# Prints what a built site weighs, and fails if the first download is over its limit.
set -euo pipefail

# Just above what the app weighs, so that growth is a decision.
LIMIT=602000

gzipped() {
  local total=0 file size
  for file; do
    size=$(gzip -9 <"$file" | wc -c) || exit
    total=$((total + size))
  done
  echo "$total"
}

app=$(gzipped "$1"/{index.html,manifest.json} "$1"/release-*/{boot.js,app-*})
echo "App, until the checks are live: $app bytes gzipped, of a limit of $LIMIT"
echo "Worker, loaded afterwards:      $(gzipped "$1"/release-*/worker*) bytes gzipped"
echo "Importer, loaded on first use:  $(gzipped "$1"/release-*/importer*) bytes gzipped"
[ "$app" -le "$LIMIT" ] || { echo "The app is over its limit." >&2; exit 1; }
