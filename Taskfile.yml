# Without installing Task: go tool -modfile=tools/go.mod task NAME
version: "3"

tasks:
  default:
    cmd: '"{{.TASK_EXE}}" --list'
    silent: true

  build:
    desc: Build ./reweave
    cmd: go build -trimpath -o reweave{{exeExt}} .

  test:
    desc: Run the tests; those that need data or services say that they were skipped
    cmd: go test ./...

  lint:
    desc: Run go vet and golangci-lint
    cmds:
      - go vet ./...
      - go tool -modfile=tools/go.mod golangci-lint run

  reproduce:
    desc: Reproduce the papers into out/; pass flags after --
    cmd: go run . reproduce {{.CLI_ARGS}}

  bench:
    desc: Time reweave beside its peers; PEERS names their conda environment
    deps: [build]
    cmd: go run ./bench {{.CLI_ARGS}}

  docs:
    desc: Rewrite the stage reference from the declarations
    cmd: go run . stages --markdown > docs/stages.md

  archive:
    desc: Pack the program, its licence and its manual into dist/, for GOOS and GOARCH
    vars:
      TARGET: {sh: go env GOOS}
      ARCH: {sh: go env GOARCH}
      EXE: {sh: go env GOEXE}
      NAME: reweave-{{.TARGET}}-{{.ARCH}}
    env: {CGO_ENABLED: "0"}
    cmds:
      - rm -rf dist/{{.NAME}}
      - go build -trimpath -ldflags=-s -o dist/{{.NAME}}/reweave{{.EXE}} .
      - cp -R README.md LICENSE CHANGELOG.md CONTRIBUTING.md docs examples experiments dist/{{.NAME}}/
      - tar -C dist -czf dist/{{.NAME}}.tar.gz {{.NAME}}
      - rm -rf dist/{{.NAME}}

  wheel:
    desc: Build into dist/ a wheel of the Python client that holds the program, for GOOS and GOARCH; needs pip and setuptools
    vars:
      TARGET: {sh: echo $(go env GOOS)/$(go env GOARCH)}
      EXE: {sh: go env GOEXE}
      PLATFORMS:
        map:
          linux/amd64: manylinux2014_x86_64
          linux/arm64: manylinux2014_aarch64
          darwin/amd64: macosx_12_0_x86_64
          darwin/arm64: macosx_12_0_arm64
          windows/amd64: win_amd64
    env: {CGO_ENABLED: "0"}
    cmds:
      - rm -rf dist/python && mkdir -p dist/python
      - defer: rm -rf dist/python
      - cp -R python/pyproject.toml python/reweave LICENSE dist/python/
      - go build -trimpath -ldflags=-s -o dist/python/reweave/bin/reweave{{.EXE}} .
      - >-
        python3 -m pip wheel --quiet --no-deps --no-build-isolation --wheel-dir dist ./dist/python
        --config-settings=--build-option=--plat-name={{index .PLATFORMS .TARGET}}
