IS_SUPPORTED := import sys; assert sys.version_info >= (3, 14)
# The search is repeated from /, since pyenv refuses to run here if it lacks the version in .python-version.
PYTHON ?= $(shell for directory in . /; do for name in python3 python3.14 python3.15; do \
	cd $$directory && $$name -c '$(IS_SUPPORTED); print(sys.executable)' 2>/dev/null && exit; done; done)
BIN := $(CURDIR)/.venv/bin
DISTILBERT := distilbert/distilbert-base-cased-distilled-squad
PYTEST := OMP_NUM_THREADS=1 "$(BIN)/pytest" --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder
export PATH := $(BIN):$(PATH)

.PHONY: study install test test-fast lint format docs bench

study: install
ifdef STUDY
	"$(BIN)/toughqa" use "$(STUDY)"
endif
	"$(BIN)/dvc" repro
	@echo "The report is artifacts/report/report.html. To compare the runs: .venv/bin/toughqa ui"

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	"$(BIN)/python" -c '$(IS_SUPPORTED)' 2>/dev/null || \
		"$(or $(PYTHON),$(error toughqa needs Python 3.14 or later; install it, or set PYTHON))" -m venv --clear .venv
	"$(BIN)/python" -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

test: install
	$(PYTEST)

test-fast: install
	$(PYTEST) $(addprefix tests/,data evaluation nlp scoring suites/attacks suites/perturbations suites/templates \
		utils test_example.py models/chat/test_client.py models/extractive/test_offsets.py workflows/test_mix.py)

bench: install
	"$(BIN)/python" -m pip install --quiet --constraint constraints.txt --editable '.[bench]'
	"$(BIN)/python" benchmarks/training_speed.py artifacts/bench
	"$(BIN)/python" benchmarks/prediction_speed.py artifacts/bench/ours-0 $(DISTILBERT)
	"$(BIN)/python" benchmarks/prediction_peers.py artifacts/bench/ours-0 $(DISTILBERT)
	"$(BIN)/python" benchmarks/audit_speed.py $(DISTILBERT) b5eae5a
	"$(BIN)/python" benchmarks/commands.py artifacts/bench/ours-0
	"$(BIN)/python" benchmarks/mixing_scale.py
	"$(BIN)/python" benchmarks/growth.py

lint: install
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"

format: install
	"$(BIN)/ruff" check --fix-only .
	"$(BIN)/ruff" format .

docs: install
	"$(BIN)/typer" toughqa.cli.app utils docs --name toughqa --title "Command line" --output docs/reference/cli.md
	"$(BIN)/zensical" build --clean --strict
