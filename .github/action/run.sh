#!/usr/bin/env bash
# Runs the named parts of the action in action.yml. One that fails does not keep the next from running.
set -uo pipefail

mcplint() { "$MCPLINT_BINARY" "$@"; }
policy=("--config=$MCPLINT_CONFIG" "--managed=$MCPLINT_MANAGED")

run_lint() {
  local args=("${policy[@]}" "--baseline=$MCPLINT_BASELINE" --) path
  while IFS= read -r path; do
    [ -z "$path" ] || args+=("$path")
  done <<<"$MCPLINT_PATHS"
  if [ -n "$MCPLINT_SARIF_FILE" ]; then
    mcplint --format sarif --fail-on never "${args[@]}" >"$MCPLINT_SARIF_FILE" || return
  fi
  mcplint --format github --fail-on "$MCPLINT_FAIL_ON" "${args[@]}"
}

run_test() { mcplint test --yes --user=false --format github --fail-on "$MCPLINT_FAIL_ON" "${policy[@]}"; }

run_review() {
  case $MCPLINT_REVIEW in
  off | false) return ;;
  report) summarise never || echo "::warning title=mcplint::this pull request was not reviewed; the log says why" ;;
  fail) summarise "${MCPLINT_FAIL_ON/never/error}" ;;
  *) echo "::error title=mcplint::the input review is report, fail or off" && return 2 ;;
  esac
}

# summarise FAIL-ON writes the review of a pull request into the job summary.
summarise() (
  [ -n "$MCPLINT_BASE" ] || return 0
  scratch=$(mktemp -d "$RUNNER_TEMP/mcplint-review.XXXXXX") || return
  trap 'rm -rf "$scratch"' EXIT
  find_base "$scratch/base" || return
  mcplint review "$base" --format markdown --fail-on "$1" "${policy[@]}" >"$scratch/summary"
  status=$?
  # GitHub drops a summary of more than 1 MiB whole.
  LC_ALL=C awk '(size += length + 1) > 1000000 { print "\nThe rest is too long for a summary."; exit } 1' \
    "$scratch/summary" >>"$GITHUB_STEP_SUMMARY"
  [ "$status" != 1 ] || echo "::error title=mcplint::this pull request lets Claude do more, or adds a mistake; see the job summary"
  return "$status"
)

# find_base FOLDER sets base to a commit of the checkout, or to that folder. It fetches nothing into the checkout.
find_base() {
  local parents credentials
  base=$MCPLINT_BASE
  # The usual checkout is the pull request merged into its base, which may have moved since the event.
  parents=$(git cat-file commit HEAD | sed -n '/^$/q; s/^parent //p') || return
  [ "${parents#*$'\n'}" = "$MCPLINT_HEAD" ] && [ "$parents" != "$MCPLINT_HEAD" ] || return 0
  base=${parents%%$'\n'*}
  ! git merge-base --is-ancestor "$base" HEAD 2>/dev/null || return 0
  credentials=$(printf 'x-access-token:%s' "$MCPLINT_TOKEN" | base64 | tr -d '\n')
  git init --quiet "$1" &&
    GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="http.$GITHUB_SERVER_URL/.extraheader" GIT_CONFIG_VALUE_0="Authorization: basic $credentials" \
      git -C "$1" fetch --quiet --depth=1 "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$base" &&
    GIT_LFS_SKIP_SMUDGE=1 git -C "$1" checkout --quiet FETCH_HEAD &&
    base=$1
}

worst=0
for part; do
  "run_$part"
  status=$?
  worst=$((status > worst ? status : worst))
done
exit "$worst"
