PYTHON ?= python3
BIN := .venv/bin

.PHONY: all test check mutate docs

# Lint the cards, recompute the committed runs and build the site into _site/.
all: .venv/.installed
	$(BIN)/kb lint --strict
	$(BIN)/kb run --verify --jobs 2
	$(BIN)/kb build

test: .venv/.installed
	$(BIN)/pytest -n auto

check: .venv/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Change the code that decides a status, one thing at a time. A quick test must notice each. Not part of CI.
mutate: .venv/.installed-mutate
	$(BIN)/python -m tools.mutate

# Rewrite the files that are generated from the code.
docs: .venv/.installed
	$(BIN)/kb schema
	$(BIN)/kb methods --markdown > docs/methods/reference.md

.venv/.installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "kb needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@

.venv/.installed-mutate: .venv/.installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[mutate]'
	touch $@
