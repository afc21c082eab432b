name: mcplint
description: Lint the configuration of Claude Code and Claude Desktop, with annotations on the pull request.
inputs:
  paths:
    description: Files and folders to lint, one on each line.
    default: ./...
  fail-on:
    description: The lowest severity that fails the step (error, warning, info or never).
    default: error
  baseline:
    description: A baseline file, whose findings are not reported.
    default: ""
  sarif-file:
    description: Also write the findings to this file, as SARIF.
    default: ""
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    # The inputs travel as variables, so that no shell ever reads them as code.
    - shell: bash
      env:
        MCPLINT_PATHS: ${{ inputs.paths }}
        MCPLINT_FAIL_ON: ${{ inputs.fail-on }}
        MCPLINT_BASELINE: ${{ inputs.baseline }}
        MCPLINT_SARIF_FILE: ${{ inputs.sarif-file }}
      run: bash "$GITHUB_ACTION_PATH/.github/action.sh"
