PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint docs check bench clean

run: .venv/.run
	$(BIN)/tazlab solitaire winrate turtle --deals 20000 --seed 1

test: .venv/.dev
	$(BIN)/pytest -n 2 --dist loadfile

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright --pythonpath $(BIN)/python

# The API reference is read from the source, which it must find under one name.
docs: .venv/.dev
	mkdir -p build/source/tazlab
	ln -sfn $(addprefix $(CURDIR)/,framework evaluators solitaire) build/source/tazlab
	$(BIN)/mkdocs build --strict

check: lint docs test

# make bench ONLY="solver shanten" runs just those.
bench: .venv/.bench
	$(BIN)/python -m benchmarks $(ONLY)

clean:
	rm -rf .venv build dist *.egg-info
	find . -name __pycache__ -prune -exec rm -rf {} +

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "tazlab needs Python 3.11 or later; name one with make PYTHON=...")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.bench: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[bench]'
	@touch $@ .venv/.dev .venv/.run

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/.run
