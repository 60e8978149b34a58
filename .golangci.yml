version: "2"
run:
  allow-serial-runners: true
linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
  settings:
    modernize:
      disable: [stringsbuilder] # Short texts read better with +=.
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    # Names explain themselves: a comment is for a contract or a reason, and is not demanded of every export.
    presets: [comments, std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
