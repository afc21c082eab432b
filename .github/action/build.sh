#!/usr/bin/env bash
# Gives the action its binary. Unlike setup-go, it changes nothing that a later step of the job would see.
set -euo pipefail
cd "$GITHUB_ACTION_PATH"

fail() {
  echo "::error title=mcplint::$1"
  exit 2
}

digest() { if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -c1-64; }

# place names the binary after its sources, since a branch or a tag of the action may move.
place() {
  local key binary
  key=$(find go.mod go.sum cmd/mcplint lint lsp schema -type f \( -name '*.go' -o -name 'go.*' \) ! -name '*_test.go' |
    LC_ALL=C sort | xargs cat | digest)
  key=mcplint-$RUNNER_OS-$RUNNER_ARCH-$key
  binary=$RUNNER_TEMP/$key/mcplint
  [ "$RUNNER_OS" != Windows ] || binary+=.exe
  {
    echo "key=$key"
    echo "binary=$binary"
    [ ! -f "$binary" ] || echo built=true
  } >>"$GITHUB_OUTPUT"
}

# find_go sets go to a command that can fetch the toolchain of go.mod, which 1.21 learnt.
find_go() {
  for go in "$(command -v go || true)" "${RUNNER_TOOL_CACHE:-}"/go/*/*/bin/go; do
    if [[ $(GOTOOLCHAIN=local "$go" env GOVERSION 2>/dev/null) =~ ^go1\.([0-9]+) ]] && ((BASH_REMATCH[1] >= 21)); then
      return
    fi
  done
  download_go
  go=$scratch/go/bin/go
}

download_go() {
  local platform url
  case $RUNNER_OS-$RUNNER_ARCH in
  Linux-X64) platform=linux-amd64 ;;
  Linux-ARM64) platform=linux-arm64 ;;
  macOS-X64) platform=darwin-amd64 ;;
  macOS-ARM64) platform=darwin-arm64 ;;
  *) fail "this runner has no Go; install it in an earlier step, or give the input binary" ;;
  esac
  url=${GO_DOWNLOAD_BASE_URL:-https://dl.google.com/go}/go$(sed -n 's/^go //p' go.mod).$platform.tar.gz
  curl --fail --silent --show-error --location --retry 3 --output "$scratch/go.tar.gz" "$url"
  [ "$(digest <"$scratch/go.tar.gz")" = "$(curl --fail --silent --show-error --location --retry 3 "$url.sha256")" ] ||
    fail "the download of Go is damaged"
  tar -xzf "$scratch/go.tar.gz" -C "$scratch"
}

build() {
  scratch=$(mktemp -d "$RUNNER_TEMP/mcplint-build.XXXXXX")
  trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
  # The job's own settings for Go are for its own code, but its proxy is the way out of its network.
  unset GOROOT GOOS GOARCH GOEXPERIMENT
  export GOTOOLCHAIN=auto GOWORK=off GOFLAGS=-buildvcs=false CGO_ENABLED=0
  export GOMODCACHE=$scratch/modules GOCACHE=$scratch/cache
  find_go
  "$go" build -trimpath -ldflags='-s -w' -o "$MCPLINT_BINARY" ./cmd/mcplint
}

"$1"
