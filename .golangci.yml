version: "2"
linters:
  enable: [depguard, errorlint, gocritic, misspell, nolintlint, revive, unconvert, unparam, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
    rules:
      # A bufio.Writer keeps its first error for Flush, which is checked.
      - linters: [errcheck]
        source: '\b(out|w)\.Write(String|Byte)\('
  settings:
    misspell:
      # Tests and examples misspell on purpose.
      mode: restricted
    depguard:
      # Imports run one way: each layer may use only the packages of this module that it lists.
      rules:
        schema:
          list-mode: lax
          files: ["**/schema/**/*.go", "**/schema/*.go", "!$test"]
          deny: [{pkg: mcplint/, desc: schema is the bottom layer}]
          allow: [mcplint/schema]
        text:
          list-mode: lax
          files: ["**/lint/source/*.go", "**/lint/doc/*.go", "**/lint/syntax/**/*.go", "**/lint/config/*.go", "**/lint/discover/*.go", "!$test"]
          deny: [{pkg: mcplint/, desc: parsers and the walk lie below the model}]
          allow: [mcplint/schema, mcplint/lint/source, mcplint/lint/doc, mcplint/lint/syntax/, mcplint/lint/config]
        model:
          list-mode: lax
          files: ["**/lint/claude/*.go", "**/lint/claude/**/*.go", "**/lint/*.go", "!$test"]
          deny: [{pkg: mcplint/, desc: the model and the analyzer know no rule and no output}]
          allow: [mcplint/schema, mcplint/lint/source, mcplint/lint/doc, mcplint/lint/syntax/, mcplint/lint/config,
            mcplint/lint/baseline, mcplint/lint/discover, mcplint/lint/claude]
        rules:
          list-mode: lax
          files: ["**/lint/rules/**/*.go", "**/lint/rules/*.go", "!$test"]
          deny:
            - {pkg: os$, desc: a rule reads files only through its pass}
            - {pkg: mcplint/lint/fix, desc: a rule only describes its fix}
            - {pkg: mcplint/lint/report, desc: a rule knows no output}
            - {pkg: mcplint/lint/explain, desc: a rule knows no output}
            - {pkg: mcplint/lint/machine, desc: a plain lint does not look at the machine}
        library:
          list-mode: lax
          files: ["**/lint/**/*.go", "**/lint/*.go", "!$test"]
          deny:
            - {pkg: mcplint/lsp, desc: the analyzer knows no editor}
            - {pkg: go.lsp.dev, desc: the analyzer knows no editor}
        inert:
          list-mode: lax
          files: ["$all", "!$test", "!**/lint/runner/**", "!**/lint/probe/**", "!**/lint/hookrun/**",
            "!**/cmd/mcplint/probe*.go", "!**/cmd/mcplint/test.go", "!**/cmd/mcplint/running.go",
            "!**/lint/git/**", "!**/cmd/conform/**", "!**/cmd/bench/**"]
          deny:
            - {pkg: os/exec, desc: only lint/runner and lint/git start a program}
            - {pkg: net/http, desc: connections open only through lint/runner}
            - {pkg: mcplint/lint/probe, desc: only the probe command starts servers}
            - {pkg: mcplint/lint/hookrun, desc: only the test command runs hooks}
            - {pkg: mcplint/lint/runner, desc: a plain lint runs nothing}
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
