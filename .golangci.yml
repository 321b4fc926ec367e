version: "2"

linters:
  default: standard
  enable:
    - errorlint
    - forbidigo
    - gocritic
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - usetesting
    - wastedassign
  settings:
    errcheck:
      # Nothing useful can be done when a message cannot be printed.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^imgui\.(Text|TextColored|TextDisabled|TextWrapped|LabelText|BulletText|SetTooltip|SetItemTooltip|TreeNode(Ex)?(StrStr|Ptr)|LogText|DebugLog|InternalTextAligned)$
          msg: it hands its text to printf, where a percent sign crashes; use the functions of package ui
        - pattern: ^imgui\.NewTextureRef(TextureID|Nil)$
          msg: it leaks C memory; use Layer.Image
    nolintlint:
      require-explanation: true
      require-specific: true

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
