# Fails when the newest Claude Code departs from the tables. docs/conformance.md says what to do then.
name: conformance

on:
  schedule:
    - cron: "17 5 * * 1,4"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  newest-release:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - name: Let the suite make its network namespace
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: go build -o "$RUNNER_TEMP/conform" ./cmd/conform
      - name: Tables
        run: '"$RUNNER_TEMP/conform" tables --claude-version latest'
      - name: Seeded inputs
        if: ${{ !cancelled() }}
        run: '"$RUNNER_TEMP/conform" run --claude-version latest --seed "$GITHUB_RUN_ID" --count 3000 --least 99.5 --reduce disagreements'
      - name: Fixtures
        if: ${{ !cancelled() }}
        run: '"$RUNNER_TEMP/conform" run --claude-version latest --fixtures lint --reduce disagreements'
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: disagreements
          path: disagreements
