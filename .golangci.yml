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
          files: ["**/lint/source/*.go", "**/lint/doc/*.go", "**/lint/syntax/**/*.go", "**/lint/git/*.go", "!$test"]
          deny: [{pkg: mcplint/, desc: parsers and git know only text and files}]
          allow: [mcplint/schema, mcplint/lint/source, mcplint/lint/syntax/, mcplint/lint/doc]
        walk:
          list-mode: lax
          files: ["**/lint/config/*.go", "**/lint/baseline/*.go", "**/lint/discover/*.go", "!$test"]
          deny: [{pkg: mcplint/, desc: the walk lies below the model}]
          allow: [mcplint/schema, mcplint/lint/source, mcplint/lint/syntax/, mcplint/lint/doc, mcplint/lint/config]
        model:
          list-mode: lax
          files: ["**/lint/claude/*.go", "**/lint/claude/**/*.go", "**/lint/effect/*.go", "!$test"]
          deny: [{pkg: mcplint/, desc: the model knows no finding}]
          allow: [mcplint/schema, mcplint/lint/source, mcplint/lint/syntax/, mcplint/lint/doc, mcplint/lint/config,
            mcplint/lint/discover, mcplint/lint/claude]
        analyzer:
          list-mode: lax
          files: ["**/lint/*.go", "!$test"]
          deny: [{pkg: mcplint/, desc: the analyzer knows no rule and no output}]
          allow: [mcplint/schema, mcplint/lint/source, mcplint/lint/syntax/, mcplint/lint/doc, mcplint/lint/config,
            mcplint/lint/discover, mcplint/lint/claude, mcplint/lint/baseline]
        rules:
          list-mode: lax
          files: ["**/lint/rules/**/*.go", "**/lint/rules/*.go", "!$test"]
          deny:
            - {pkg: os$, desc: a rule reads files only through its pass}
            - {pkg: mcplint/, desc: a rule only reads the model and describes its fix}
          allow: [mcplint/schema, mcplint/lint/source, mcplint/lint/syntax/, mcplint/lint/doc, mcplint/lint/config,
            mcplint/lint/discover, mcplint/lint/claude, mcplint/lint$, mcplint/lint/rules]
        results:
          list-mode: lax
          files: ["**/lint/fix/*.go", "**/lint/report/*.go", "**/lint/explain/*.go", "**/lint/review/*.go", "!$test"]
          deny: [{pkg: mcplint/lint/machine, desc: a plain lint does not look at the machine}]
        explain:
          list-mode: lax
          files: ["**/lint/explain/*.go", "!$test"]
          deny:
            - {pkg: mcplint/lint$, desc: explain reads the model and no finding}
            - {pkg: mcplint/lint/rules, desc: explain reads the model and no finding}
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
            "!**/lint/git/**", "!**/lint/linttest/git.go", "!**/cmd/conform/**", "!**/cmd/bench/**"]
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
