version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, gocritic, lll, misspell, modernize, nolintlint, revive, unconvert, unparam]
  settings:
    misspell:
      locale: UK
      mode: restricted
      ignore-rules: [color, colors, center, initialize, gray, artifact, artifacts]
    lll: {line-length: 120, tab-width: 1}
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        # These return a question that is already held, so that answers can be added to it.
        - (*github.com/reweave/reweave/data/formats/internal/reading.Ambiguity).If
        - (*github.com/reweave/reweave/data/formats/internal/reading.Ambiguity).IfKind
        - (*github.com/reweave/reweave/data/formats/internal/sheet.Sheet).AskForColumns
    depguard:
      # Imports run one way between the folders at the top, in the order of docs/architecture.md.
      # Each rule lists the folders that one folder may import.
      rules:
        internal:
          files: ["${base-path}/internal/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/reweave/reweave, desc: a helper imports no other folder}]
          allow:
            - github.com/reweave/reweave/internal
        data:
          files: ["${base-path}/data/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/reweave/reweave, desc: data stands on helpers alone}]
          allow:
            - github.com/reweave/reweave/data
            - github.com/reweave/reweave/internal
        figure:
          files: ["${base-path}/figure/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/reweave/reweave, desc: drawing knows nothing of notebooks}]
          allow:
            - github.com/reweave/reweave/figure
            - github.com/reweave/reweave/internal
        stages:
          files: ["${base-path}/stages/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/reweave/reweave, desc: a stage knows nothing of what runs it}]
          allow:
            - github.com/reweave/reweave/stages
            - github.com/reweave/reweave/data
            - github.com/reweave/reweave/internal
        yamltree:
          files: ["${base-path}/yamltree/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/reweave/reweave, desc: YAML is read before anything is planned}]
          allow:
            - github.com/reweave/reweave/stages$
            - github.com/reweave/reweave/internal
        views:
          files: ["${base-path}/views/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/reweave/reweave, desc: a view reads results through an interface}]
          allow:
            - github.com/reweave/reweave/views
            - github.com/reweave/reweave/figure
            - github.com/reweave/reweave/yamltree
            - github.com/reweave/reweave/stages$
            - github.com/reweave/reweave/stages/centrality
            - github.com/reweave/reweave/data
            - github.com/reweave/reweave/internal
        pipelines:
          files: ["${base-path}/pipelines/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/reweave/reweave, desc: planning knows no concrete stage and runs nothing}]
          allow:
            - github.com/reweave/reweave/pipelines
            - github.com/reweave/reweave/views
            - github.com/reweave/reweave/yamltree
            - github.com/reweave/reweave/stages$
            - github.com/reweave/reweave/data
            - github.com/reweave/reweave/internal
        experiments:
          files: ["${base-path}/experiments/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/reweave/reweave, desc: the papers are only notebooks}]
          allow:
            - github.com/reweave/reweave/pipelines
            - github.com/reweave/reweave/internal
        runner:
          files: ["${base-path}/runner/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/reweave/reweave, desc: the runner knows no concrete stage and no report}]
          allow:
            - github.com/reweave/reweave/runner
            - github.com/reweave/reweave/pipelines
            - github.com/reweave/reweave/stages$
            - github.com/reweave/reweave/data
            - github.com/reweave/reweave/internal
        reports:
          files: ["${base-path}/reports/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/reweave/reweave, desc: reports read results through an interface}]
          allow:
            - github.com/reweave/reweave/reports
            - github.com/reweave/reweave/pipelines
            - github.com/reweave/reweave/views
            - github.com/reweave/reweave/figure
            - github.com/reweave/reweave/stages$
            - github.com/reweave/reweave/data
            - github.com/reweave/reweave/internal
  exclusions:
    presets: [std-error-handling]
    rules:
      # A struct tag cannot be broken, and neither should a notebook or a message that a test quotes.
      - {linters: [lll], source: 'doc:"'}
      - {linters: [lll], path: _test\.go}
formatters:
  enable: [gofmt]
