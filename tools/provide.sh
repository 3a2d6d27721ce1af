#!/usr/bin/env bash
# Makes sure that a program which the tests need is there: `provide.sh chromium`, `firefox` or `node`.
set -euo pipefail

has() { command -v "$1" >/dev/null; }

system_package() {
  has apt-get || return 1
  local sudo=()
  [ "$(id -u)" = 0 ] || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq &&
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

fail() {
  echo "$1" >&2
  exit 1
}

case "$1" in
  chromium)
    [ -n "${CHROMIUM:-}" ] || has chromium || has chromium-browser ||
      .venv/bin/playwright install --only-shell chromium ||
      system_package chromium fonts-dejavu-core ||
      fail "Could not install Chromium. Install it, or set CHROMIUM to the path of Chrome or Chromium."
    ;;
  firefox)
    [ -n "${FIREFOX:-}" ] || has firefox-esr || has firefox || system_package firefox-esr ||
      fail "Could not install Firefox. Install it, or set FIREFOX to its path."
    ;;
  node)
    has npm || system_package nodejs npm || fail "Could not install Node.js. Install it, with npm."
    ;;
  *) fail "usage: $0 chromium|firefox|node" ;;
esac
