PYTHON ?= python3
BIN := .venv/bin
LOWEST := .venv/lowest

.PHONY: all test check lowest mutate docs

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

# The main job on the lowest versions that pyproject.toml allows. Use Python 3.11, for which they all have wheels.
# The tests reach the packages, and the parts of them, that the job leaves out.
lowest: $(LOWEST)/.installed
	$(LOWEST)/bin/kb lint --strict
	$(LOWEST)/bin/kb schema --check
	$(LOWEST)/bin/kb run --verify --jobs 2
	$(LOWEST)/bin/kb build --out $(LOWEST)/site
	$(LOWEST)/bin/kb -C tests/example build --engine zensical --out $(CURDIR)/$(LOWEST)/zensical
	$(LOWEST)/bin/pytest -q $(LOWEST_TESTS)

LOWEST_TESTS := \
	tests/checks/own/test_pytest.py::test_pytest_with_a_control_an_empty_file_and_a_conftest \
	tests/cli/test_ci.py::test_no_color_on_a_terminal \
	tests/cli/test_ci.py::test_explain_suggests \
	tests/exchange/test_import_bibtex.py \
	tests/exchange/test_import_pdf.py \
	tests/lsp/test_requests.py \
	tests/model/test_declarations.py \
	tests/query/test_asking.py \
	tests/store/test_inputs.py::test_a_cycle_is_shown_with_its_path \
	tests/tables/readers/test_inspect.py \
	tests/tables/readers/test_tensorboard.py \
	tests/tables/test_sql.py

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

$(LOWEST)/.installed: pyproject.toml tools/lowest.py
	$(PYTHON) -m venv --clear $(LOWEST)
	$(LOWEST)/bin/python -m tools.lowest > $(LOWEST)/pins.txt
	$(LOWEST)/bin/python -m pip install --quiet --disable-pip-version-check -r $(LOWEST)/pins.txt --editable . hypothesis
	touch $@
