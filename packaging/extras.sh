#!/usr/bin/env bash
# Writes what ships beside the binary into FOLDER: shell completions, and the licences of the code linked into it.
set -euo pipefail
folder=${1:?usage: packaging/extras.sh FOLDER}
export CGO_ENABLED=0

mkdir -p "$folder/completions"
for shell in bash zsh fish powershell; do
  go run -trimpath ./cmd/mcplint completion $shell >"$folder/completions/mcplint.${shell/powershell/ps1}"
done

linked_modules() {
  # Go's own licence is that of x/sys, and not every installation of Go has the file.
  go list -m -f 'Go {{.Dir}}' golang.org/x/sys
  for system in linux darwin windows; do
    GOOS=$system go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/mcplint
  done | sort -u
}

linked_modules | while read -r module source; do
  printf '\n======== %s ========\n\n' "$module"
  find "$source/" -maxdepth 1 -type f \( -iname '*licen[sc]e*' -o -iname 'copying*' -o -iname 'notice*' \) -exec cat {} + |
    grep '' || { echo "$module has no licence file" >&2; exit 1; }
done >"$folder/NOTICES"
