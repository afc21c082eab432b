name: mcplint
description: Lint the configuration of Claude Code and Claude Desktop, and say what a pull request lets Claude do.
inputs:
  paths:
    description: Files and folders to lint, one on each line.
    default: ./...
  fail-on:
    description: The lowest severity that fails the step (error, warning, info or never).
    default: error
  baseline:
    description: A baseline file, in place of the one that .mcplint.yaml names.
    default: ""
  config:
    description: A file to use in place of the repository's .mcplint.yaml files.
    default: ""
  managed:
    description: Managed settings to judge the repository under.
    default: ""
  sarif-file:
    description: Also write the findings to this file, as SARIF.
    default: ""
  review:
    description: On a pull request, report (write the job summary), fail (also fail if it lets Claude do more) or off.
    default: report
  test:
    description: If true, run the repository's hooks on the calls under expect. That runs the branch's code.
    default: "false"
  binary:
    description: An mcplint to use, so that none is built.
    default: ""
  token:
    description: Reads the base of a pull request, where the checkout lacks it.
    default: ${{ github.token }}
runs:
  using: composite
  # The inputs travel as variables, so that no shell ever reads them as code.
  steps:
    - id: place
      if: inputs.binary == ''
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/.github/action/build.sh" place
    - id: cache
      if: inputs.binary == '' && steps.place.outputs.built != 'true'
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.place.outputs.binary }}
        key: ${{ steps.place.outputs.key }}
    - id: build
      if: steps.cache.outcome == 'success' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        MCPLINT_BINARY: ${{ steps.place.outputs.binary }}
      run: bash "$GITHUB_ACTION_PATH/.github/action/build.sh" build
    # Saved at once, because a job that the lint fails would save nothing at its end.
    - if: steps.build.outcome == 'success'
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.place.outputs.binary }}
        key: ${{ steps.place.outputs.key }}
    - shell: bash
      env:
        MCPLINT_BINARY: ${{ inputs.binary || steps.place.outputs.binary }}
        MCPLINT_PATHS: ${{ inputs.paths }}
        MCPLINT_FAIL_ON: ${{ inputs.fail-on }}
        MCPLINT_BASELINE: ${{ inputs.baseline }}
        MCPLINT_CONFIG: ${{ inputs.config }}
        MCPLINT_MANAGED: ${{ inputs.managed }}
        MCPLINT_SARIF_FILE: ${{ inputs.sarif-file }}
        MCPLINT_REVIEW: ${{ inputs.review }}
        MCPLINT_TOKEN: ${{ inputs.token }}
        MCPLINT_BASE: ${{ github.event.pull_request.base.sha }}
        MCPLINT_HEAD: ${{ github.event.pull_request.head.sha }}
      run: bash "$GITHUB_ACTION_PATH/.github/action/run.sh" lint review
    # A step of its own, so that the hooks never see the token.
    - if: ${{ !cancelled() && inputs.test == 'true' && steps.build.outcome != 'failure' }}
      shell: bash
      env:
        MCPLINT_BINARY: ${{ inputs.binary || steps.place.outputs.binary }}
        MCPLINT_FAIL_ON: ${{ inputs.fail-on }}
        MCPLINT_CONFIG: ${{ inputs.config }}
        MCPLINT_MANAGED: ${{ inputs.managed }}
      run: bash "$GITHUB_ACTION_PATH/.github/action/run.sh" test
