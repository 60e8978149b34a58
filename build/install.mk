programs := $(bin)/reins$(exe) $(if $(window_if_possible),$(bin)/reins-desktop$(exe))

.PHONY: install uninstall dist test-dist

# PREFIX, DESTDIR and MAINTAINER reach the scripts through the environment.
install: build $(window_if_possible)
	@sh build/install.sh install $(programs)

uninstall:
	@sh build/install.sh uninstall

dist: build $(window_if_possible) $(bin)/goreleaser$(exe) $(bin)/go-winres$(exe)
	VERSION=$(version) sh build/release/dist.sh $(programs)

test-dist: system-packages dist $(call installed,tests/harnesses)
	@command -v lintian >/dev/null && command -v unzip >/dev/null || { echo 'This needs lintian and unzip.'; exit 1; }
	REINS_TEST_BINARY=$(CURDIR)/$(bin)/reins go test -tags dist -count=1 -timeout 60m ./tests/window -run TestDist

$(bin)/goreleaser$(exe): build/release/go.mod
	CGO_ENABLED=0 go build -C build/release -o $(CURDIR)/$@ github.com/goreleaser/goreleaser/v2

$(bin)/go-winres$(exe): build/release/go.mod
	CGO_ENABLED=0 go build -C build/release -o $(CURDIR)/$@ github.com/tc-hib/go-winres
