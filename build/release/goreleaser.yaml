# dist.sh prepares build/bin/extras and the variables, and fills in the version of libc6.
version: 2
project_name: reins
dist: build/bin/dist

snapshot:
  version_template: "{{ .Env.VERSION }}"

builds:
  - &static
    id: reins
    binary: reins
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X reins/app/config.Version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - <<: *static
    id: window-windows
    binary: reins-desktop
    targets: [windows_amd64, windows_arm64]
    tags: [desktop, production]
    ldflags: ["-s -w -X reins/app/config.Version={{ .Version }} -H windowsgui"]
  - &window
    <<: *static
    id: window-linux-amd64
    binary: reins-desktop
    targets: [linux_amd64]
    skip: '{{ ne .Env.WINDOW "linux_amd64" }}'
    env: [CGO_ENABLED=1]
    tags: [desktop, production, webkit2_41]
  - { <<: *window, id: window-linux-arm64, targets: [linux_arm64], skip: '{{ ne .Env.WINDOW "linux_arm64" }}' }
  - { <<: *window, id: window-darwin-amd64, targets: [darwin_amd64], skip: '{{ ne .Env.WINDOW "darwin_amd64" }}' }
  - { <<: *window, id: window-darwin-arm64, targets: [darwin_arm64], skip: '{{ ne .Env.WINDOW "darwin_arm64" }}' }

archives:
  - name_template: "reins_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    wrap_in_directory: true
    allow_different_binary_count: true
    format_overrides:
      - { goos: windows, formats: [zip] }
    files:
      - README.md
      - CHANGELOG*
      - LICENSE*
      - docs
      - { src: build/bin/extras/THIRD-PARTY-NOTICES.txt, strip_parent: true }

nfpms:
  - ids: [window-linux-amd64, window-linux-arm64]
    formats: [deb]
    file_name_template: "{{ .ConventionalFileName }}"
    maintainer: "{{ .Env.MAINTAINER }}"
    section: devel
    priority: optional
    description: |-
      one window for all your coding agents
      Reins runs Claude Code, Codex, other ACP agents and an agent of its own, with
      one permission policy and one searchable history. It works as a desktop
      window, in a browser and from the command line.
    dependencies:
      - libc6 (>= @LIBC@)
      - libwebkit2gtk-4.1-0 (>= 2.40)
      - libjavascriptcoregtk-4.1-0
      - libsoup-3.0-0
      - libgtk-3-0t64 | libgtk-3-0
      - libgdk-pixbuf-2.0-0
      - libglib2.0-0t64 | libglib2.0-0
      - git
    recommends: [bubblewrap, ca-certificates, xdg-utils]
    suggests: [gh, poppler-utils, ripgrep]
    contents:
      - { src: build/bin/extras/usr/bin/reins, dst: /usr/bin/reins, file_info: { mode: 0755 } }
      - { src: build/bin/extras/usr/share, dst: /usr/share, type: tree }
    deb:
      lintian_overrides: [statically-linked-binary]

checksum:
  name_template: checksums.txt

changelog:
  disable: true
