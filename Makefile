JAVAC := $(if $(JAVA_HOME),$(JAVA_HOME)/bin/javac,javac)
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
DIST := rjvm-$(VERSION)-linux-x86_64
PROFILE ?= release
TEST := cargo test --locked --profile quick

need = @command -v "$(1)" > /dev/null || { echo "$(1) is missing: install $(2)" >&2; exit 1; }

.PHONY: build run test cases stress lint bench bench-calls dist tools

build: tools
	cargo build --locked --release

run: build
	"$(JAVAC)" -Xlint -d target/examples/hello examples/hello/Hello.java
	target/release/rjvm -cp target/examples/hello Hello

test: tools
	$(TEST) --workspace

cases: tools
	$(TEST) --workspace --test cases -- $(ONLY)

stress: tools
	RJVM_TEST_FLAGS=--gc-stress=1000 $(TEST) --workspace --test cases -- $(ONLY)

lint: tools
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings

bench: build bench-calls
	$(call need,python3,Python 3 (Debian: python3))
	$(call need,/usr/bin/time,GNU time (Debian: time))
	crates/rjvm/benches/compare.py target/release/rjvm $(BENCH_FLAGS)

bench-calls: tools
	cargo run --locked --profile $(PROFILE) --example call_cost

dist: tools
	cargo build --locked --profile $(PROFILE)
	rm -rf target/dist/$(DIST)
	mkdir -p target/dist/$(DIST)
	cp -R $(or $(CARGO_TARGET_DIR),target)/$(PROFILE)/rjvm $(wildcard README.md) docs examples LICENSE-MIT LICENSE-APACHE target/dist/$(DIST)
	tar -czf target/dist/$(DIST).tar.gz -C target/dist $(DIST)

tools:
	$(call need,cargo,Rust 1.95 or later with rustup)
	$(call need,$(CC),a C compiler (Debian: build-essential))
	$(call need,$(JAVAC),JDK 17 or 21 or 25 (Debian: openjdk-17-jdk-headless))
