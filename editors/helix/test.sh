#!/usr/bin/env bash
# End to end in a real Helix, in tmux, with hx and mcplint on PATH.
set -euo pipefail
scratch=$(mktemp -d)
tmux() { command tmux -S "$scratch/tmux" "$@"; }
trap 'tmux kill-server; rm -rf "$scratch"' EXIT

mkdir -p "$scratch/config/helix" "$scratch/project/.git" "$scratch/project/.claude"
cp "$(dirname "$0")/languages.toml" "$scratch/config/helix"
cd "$scratch/project"
echo '{"cleanupPeriodDays": "30"}' >.claude/settings.json

# await TEXT returns once the screen shows it.
await() {
  until tmux capture-pane -p | grep -F -- "$1" >/dev/null; do
    if ((SECONDS > 240)); then
      echo "FAIL the screen does not show: $1"
      tmux capture-pane -p
      exit 1
    fi
    sleep 0.05
  done
  echo "ok   $1"
}

HOME=$scratch XDG_CONFIG_HOME=$scratch/config XDG_CACHE_HOME=$scratch/cache \
  tmux new-session -d -x 160 -y 40 'hx .claude/settings.json:1:24'
await 'must be a number'
tmux send-keys Space a
await 'Write 30'
tmux send-keys Enter
await '{"cleanupPeriodDays": 30}'
tmux send-keys g s f c Space k
await 'How many days transcripts are kept'
tmux send-keys g s a '"defaultSh'
await 'defaultShell'
