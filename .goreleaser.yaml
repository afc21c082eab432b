# Builds the archives, the .deb and their checksums in dist/release, and publishes nothing. See docs/install.md.
version: 2
project_name: mcplint
dist: dist/release

before:
  hooks:
    - packaging/extras.sh dist/extras

builds:
  - main: ./cmd/mcplint
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - CHANGELOG.md
      - {src: dist/extras/NOTICES, strip_parent: true}
      - {src: dist/extras/completions, dst: completions}

nfpms:
  - formats: [deb]
    description: Linter and language server for the configuration of Claude Code and Claude Desktop
    maintainer: The mcplint authors
    license: MIT
    section: devel
    contents:
      - {src: LICENSE, dst: /usr/share/doc/mcplint/copyright}
      - {src: dist/extras/NOTICES, dst: /usr/share/doc/mcplint/NOTICES}
      - {src: dist/extras/completions/mcplint.bash, dst: /usr/share/bash-completion/completions/mcplint}
      - {src: dist/extras/completions/mcplint.zsh, dst: /usr/share/zsh/vendor-completions/_mcplint}
      - {src: dist/extras/completions/mcplint.fish, dst: /usr/share/fish/vendor_completions.d/mcplint.fish}

checksum:
  name_template: checksums.txt

snapshot:
  version_template: "{{ incminor .Version }}-snapshot.g{{ .ShortCommit }}"

changelog:
  disable: true

release:
  disable: true
