version: "2"

linters:
  default: standard
  enable:
    - depguard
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
    depguard: # the arrows of docs/architecture.md
      rules:
        common:
          files: ["**/common/**", "!$test"]
          deny:
            - {pkg: "github.com/cairn/cairn/steps", desc: "common/ knows no lesson and no tool"}
            - {pkg: "github.com/cairn/cairn/examples", desc: "common/ knows no lesson and no tool"}
            - {pkg: "github.com/cairn/cairn/internal/course", desc: "common/ knows no lesson and no tool"}
            - {pkg: "github.com/cairn/cairn/internal/test", desc: "common/ knows no lesson and no tool"}
        libraries:
          files: ["**/common/**", "!$test", "!**/common/engine/*.go", "!**/common/render/*.go", "!**/common/editor/*.go", "!**/common/hud/*.go", "!**/common/mechanics/*.go", "!**/common/playground/*.go", "!**/common/{action,animevent,burst,gametest,jukebox,level,save}/*.go"]
          deny:
            - {pkg: "github.com/cairn/cairn/common/engine$", desc: "a library is below the renderer"}
            - {pkg: "github.com/cairn/cairn/common/render$", desc: "a library is below the renderer"}
            - {pkg: "github.com/cairn/cairn/common/editor$", desc: "a library is below the renderer"}
            - {pkg: "github.com/cairn/cairn/common/hud$", desc: "a library is below the renderer"}
            - {pkg: "github.com/cairn/cairn/common/mechanics$", desc: "a library is below the renderer"}
            - {pkg: "github.com/cairn/cairn/common/playground$", desc: "a library is below the renderer"}
        renderer:
          files: ["**/common/render/*.go", "!$test"]
          deny:
            - {pkg: "github.com/cairn/cairn/common/engine", desc: "the renderer knows only its draw list"}
            - {pkg: "github.com/cairn/cairn/common/entity", desc: "the renderer knows only its draw list"}
            - {pkg: "github.com/cairn/cairn/common/edit", desc: "the renderer knows only its draw list"}
            - {pkg: "github.com/cairn/cairn/common/host", desc: "the renderer knows only its draw list"}
        core:
          files: ["**/common/engine/*.go", "**/common/render/*.go", "!$test"]
          deny:
            - {pkg: "github.com/cairn/cairn/common/editor", desc: "this belongs in a feature"}
            - {pkg: "github.com/cairn/cairn/common/hud", desc: "this belongs in a feature"}
            - {pkg: "github.com/cairn/cairn/common/playground", desc: "this belongs in a feature"}
            - {pkg: "github.com/cairn/cairn/common/courtyard", desc: "this belongs in a feature"}
            - {pkg: "github.com/cairn/cairn/common/demo", desc: "this belongs in a feature"}
            - {pkg: "github.com/cairn/cairn/common/ui", desc: "this belongs in a feature"}
            - {pkg: "github.com/cairn/cairn/common/physics", desc: "this belongs in a feature"}
            - {pkg: "github.com/cairn/cairn/common/speaker", desc: "this belongs in a feature"}
            - {pkg: "github.com/cairn/cairn/common/sound", desc: "this belongs in a feature"}
            - {pkg: "github.com/cairn/cairn/common/particle", desc: "this belongs in a feature"}
            - {pkg: "github.com/cairn/cairn/common/anim", desc: "this belongs in a feature"}
            - {pkg: "github.com/cairn/cairn/common/voxel", desc: "this belongs in a feature"}
            - {pkg: "github.com/cairn/cairn/common/block", desc: "this belongs in a feature"}
        physics:
          files: ["**/common/physics/*.go", "**/common/mechanics/*.go", "**/bodies/*.go", "!$test"]
          deny:
            - {pkg: "github.com/cairn/cairn/common/voxel", desc: "use geom.Terrain"}
        assets:
          files: ["**/common/asset/**", "!$test"]
          deny:
            - {pkg: "github.com/cairn/cairn/common/sound", desc: "register a Decoder"}
            - {pkg: "github.com/cairn/cairn/common/particle", desc: "register a Decoder"}
        courtyard:
          files: ["**/common/**", "**/steps/*/*/*.go", "!$test", "!**/common/demo/*.go", "!**/common/playground/*.go", "!**/common/{animevent,burst,jukebox,save}/*.go", "!**/common/stress/*.go"]
          deny:
            - {pkg: "github.com/cairn/cairn/common/courtyard", desc: "a game must not carry the demo's files"}
        imgui:
          files: ["$all", "!**/common/ui/*.go", "!**/common/editor/*.go", "!**/common/internal/uiprobe/*.go", "!**/steps/0[5-8]-*/*.go"]
          deny:
            - {pkg: "github.com/AllenDang/cimgui-go", desc: "its first build takes minutes"}
        whole-programs:
          files: ["**/steps/0[0-8]-*/**"]
          deny:
            - {pkg: "github.com/cairn/cairn/steps", desc: "steps up to 08 hold their own engine"}
            - {pkg: "github.com/cairn/cairn/common/engine", desc: "steps up to 08 hold their own engine"}
            - {pkg: "github.com/cairn/cairn/common/render", desc: "steps up to 08 hold their own engine"}
        base:
          files: ["**/internal/base/**", "!$test"]
          deny:
            - {pkg: "github.com/cairn/cairn/common", desc: "internal/base is the lowest layer"}
            - {pkg: "github.com/cairn/cairn/internal/course", desc: "internal/base is the lowest layer"}
        tools:
          files: ["**/cmd/cairn/*.go", "**/internal/course/**", "!**/doctor/survey.go", "!$test"] # survey.go is built only with cgo
          deny:
            - {pkg: "github.com/cairn/cairn/common/host", desc: "the tool builds without cgo"}
            - {pkg: "github.com/cairn/cairn/common/gpu", desc: "the tool builds without cgo"}
            - {pkg: "github.com/cairn/cairn/common/vk", desc: "the tool builds without cgo"}
            - {pkg: "github.com/cairn/cairn/common/engine", desc: "the tool builds without cgo"}
            - {pkg: "github.com/cairn/cairn/common/render", desc: "the tool builds without cgo"}
            - {pkg: "github.com/cairn/cairn/common/ui", desc: "the tool builds without cgo"}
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
