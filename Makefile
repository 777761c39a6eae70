# For OpenBench: make EXE=PATH [EVALFILE=PATH] [FEATURES=tuning]. Everyone else needs only Cargo.

EXE ?= liangyi
FEATURES ?=
CARGO_TARGET_DIR ?= target
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

export CARGO_TARGET_DIR
export LIANGYI_CHESS_NETWORK := $(abspath $(EVALFILE))

.PHONY: engine
engine:
	cargo build --release --locked --bin liangyi --features "$(FEATURES)"
	cp "$(CARGO_TARGET_DIR)/release/liangyi$(SUFFIX)" "$(EXE:.exe=)$(SUFFIX)"
