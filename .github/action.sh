#!/usr/bin/env bash
# The body of the composite action in action.yml.
set -euo pipefail

mcplint="$RUNNER_TEMP/mcplint$(go env GOEXE)"
CGO_ENABLED=0 go build -C "$GITHUB_ACTION_PATH" -o "$mcplint" ./cmd/mcplint

args=("--baseline=$MCPLINT_BASELINE" --)
while IFS= read -r path; do
  [ -z "$path" ] || args+=("$path")
done <<<"$MCPLINT_PATHS"

if [ -n "$MCPLINT_SARIF_FILE" ]; then
  "$mcplint" --format sarif --fail-on never "${args[@]}" >"$MCPLINT_SARIF_FILE"
fi
"$mcplint" --format github --fail-on "$MCPLINT_FAIL_ON" "${args[@]}"
