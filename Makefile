bin := build/bin
exe := $(shell go env GOEXE)
version := $(shell sh build/version.sh)
ldflags := -s -w -X reins/app/config.Version=$(version)
window_tags := desktop,production,webkit2_41
page := frontend/dist/index.html.gz
npm_bin := frontend/node_modules/.bin
golangci := $(bin)/golangci-lint$(exe)
types := frontend/src/api/types.gen.ts
wide_flags := -run '^$$' -benchtime 1x -timeout 2h -patience 10m
installed = $(addsuffix /node_modules/.package-lock.json,$(1))

# Only on Linux does the window need libraries that the system may lack.
window_if_possible := $(if $(filter linux,$(shell go env GOOS)),$(shell pkg-config --exists webkit2gtk-4.1 2>/dev/null && echo desktop),desktop)

.PHONY: run demo build desktop generate test test-go test-ui test-browser soak fuzz bench bench-wide lint lint-go lint-ui system-packages
.DELETE_ON_ERROR:
.NOTPARALLEL:

run: build $(window_if_possible)
	$(bin)/reins

demo: $(or $(window_if_possible),build) $(call installed,tests/harnesses)
	go run ./tests/demo $(bin)/reins$(if $(window_if_possible),-desktop)

build: $(page)
	CGO_ENABLED=0 go build -trimpath -ldflags '$(ldflags)' -o $(bin)/reins$(exe) .

desktop: $(page)
	go build -trimpath -tags $(window_tags) -ldflags '$(ldflags) $(if $(exe),-H windowsgui)' -o $(bin)/reins-desktop$(exe) .

generate: $(bin)/types.gen.ts
	cp $< $(types)

test: test-ui test-go test-browser

test-ui: $(call installed,frontend)
	npm test --prefix frontend

test-go: system-packages build desktop $(call installed,tests/harnesses)
	go build -race -o $(bin)/reins-race .
	REINS_TEST_BINARY=$(CURDIR)/$(bin)/reins-race go test -race -count=1 -timeout 60m ./...

test-browser: system-packages build $(call installed,tests/harnesses tests/e2e)
	go build -o $(bin)/stage ./tests/stage/cmd
	npm test --prefix tests/e2e

# FUZZTIME is for each target, and FUZZ a pattern that picks among them by package or name.
FUZZTIME ?= 30s
fuzz:
	@sh build/fuzz.sh '$(FUZZTIME)' '$(FUZZ)'

# SEED plays a run again, and SITTING one part of it.
soak: system-packages build $(call installed,tests/harnesses tests/e2e)
	cd tests/soak && REINS_TEST_BINARY=$(CURDIR)/$(bin)/reins go test -count=1 -timeout 3h -run 'TestSoak/^$(or $(SITTING),.*)$$' -long -seed $(or $(SEED),$(shell date +%s))

# ROWS is a pattern for the workloads' names, and REPEATS the number of runs that a median is taken of.
# It runs a copy, as an install does: Linux maps nearly all of the file that the linker wrote, used or not.
bench: system-packages build $(bin)/million/seeded $(call installed,tests/harnesses tests/e2e)
	go build -o $(bin)/stage ./tests/stage/cmd
	install -D $(bin)/reins $(bin)/installed/reins
	REINS_TEST_BINARY=$(CURDIR)/$(bin)/installed/reins ROWS='$(ROWS)' REPEATS='$(REPEATS)' npm run --silent bench --prefix tests/e2e

# ROWS picks among the server's workloads and leaves out the page and the window. SCALE multiplies their inputs.
bench-wide: system-packages build desktop $(call installed,tests/harnesses tests/e2e)
	REINS_TEST_BINARY=$(CURDIR)/$(bin)/reins go test ./tests/wide $(wide_flags) -bench '$(or $(ROWS),.)' -scale $(or $(SCALE),1)
ifndef ROWS
	go build -o $(bin)/stage ./tests/stage/cmd
	npm test --silent --prefix tests/e2e -- --config wide
	REINS_TEST_BINARY=$(CURDIR)/$(bin)/reins go test ./tests/window $(wide_flags) -bench .
endif

$(bin)/million/seeded: $(wildcard tests/seed/*.go store/migrations/*.sql store/fulltext/tokens.go)
	rm -rf $(@D) && mkdir -p $(@D)
	go run ./tests/seed -items 1000000 $(CURDIR)/$(@D)/reins.db $(CURDIR)/$(@D)
	touch $@

lint: lint-ui lint-go

lint-ui: $(call installed,frontend tests/e2e) $(bin)/types.gen.ts
	$(npm_bin)/biome ci --error-on-warnings .
	npm run typecheck --prefix frontend
	npm run typecheck --prefix tests/e2e
	@diff -u $(types) $(bin)/types.gen.ts || { echo 'The wire types have changed: run `make generate`.'; exit 1; }

# The macOS window cannot be built here, so what only it calls would count as unused.
lint-go: system-packages $(golangci)
	go mod tidy -diff
	$(golangci) run --build-tags $(window_tags)
	GOOS=windows $(golangci) run --build-tags $(window_tags) --tests=false ./app/... ./backends/...
	GOOS=darwin GOARCH=arm64 $(golangci) run --tests=false --disable unused ./app/desktop ./backends/proc
	CGO_ENABLED=0 GOOS=windows go build -tags $(window_tags) -o $(bin)/windows/ .
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go build -o $(bin)/darwin/ .

system-packages:
	@sh build/system-packages.sh

%/node_modules/.package-lock.json: %/package-lock.json
	npm ci --no-audit --no-fund --prefix $*

$(page): $(call installed,frontend) $(shell find frontend/src) frontend/index.html frontend/vite.config.ts
	npm run build --prefix frontend -- --logLevel warn

$(golangci): build/tools/go.mod
	go build -C build/tools -o $(CURDIR)/$@ github.com/golangci/golangci-lint/v2/cmd/golangci-lint

$(bin)/types.gen.ts: $(call installed,frontend) $(shell find app/api thread backends build/typegen -maxdepth 1 -name '*.go')
	mkdir -p $(bin)
	go run ./build/typegen > $(bin)/types.json
	$(npm_bin)/json2ts --bannerComment '// Generated from the Go wire types by `make generate`. Do not edit.' < $(bin)/types.json > $@

include build/install.mk
