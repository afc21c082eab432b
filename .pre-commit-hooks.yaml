- id: mcplint
  name: mcplint
  description: Lint the configuration of Claude Code and Claude Desktop.
  entry: mcplint
  language: golang
  # A deleted or changed script can break a hook in a file that the commit does not touch.
  pass_filenames: false
  always_run: true
- id: mcplint-fix
  name: mcplint --fix
  description: Lint the configuration of Claude Code and Claude Desktop, and make the safe fixes.
  entry: mcplint --fix
  language: golang
  pass_filenames: false
  always_run: true
