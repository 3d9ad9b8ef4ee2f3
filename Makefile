PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
PEERS := .venv-peers/.installed

.PHONY: setup demo test lint format bench gpu gpu-pack

setup: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("DRESS needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@

demo: setup
	@$(BIN)/python scripts/with_progress.py $(BIN)/snakemake $(ARGS) --configfile config/demo.yaml
	@echo
	@cat results/tables/table1.md

test: setup
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/snakemake --lint --configfile tests/tiny.yaml

format: setup
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIN)/snakefmt Snakefile rules

bench: setup $(PEERS)
	$(BIN)/python -m benchmarks.speed $(ARGS)

# On a bare machine, so with its own Python unless `make setup` has been run.
gpu:
	$(if $(wildcard $(INSTALLED)),$(BIN)/python,$(PYTHON)) -m benchmarks.gpu $(ARGS)

gpu-pack: setup
	$(BIN)/python -m benchmarks.gpu.pack $(ARGS)

# The peers pin an older PyTorch, but run on ours.
$(PEERS): benchmarks/speed/peers.txt constraints.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/python -m pip install --quiet --constraint constraints.txt --requirement $<
	.venv-peers/bin/python -m pip install --quiet --no-deps OpenNMT-py==3.5.1 joeynmt==2.3.0
	@touch $@
