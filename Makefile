# These need only Python 3.11 or later, with pip. They make .venv themselves.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: examples test check

# Some examples are broken on purpose, so findings do not fail this target.
examples: .venv/installed
	$(BIN)/lambdagent-lint examples --fail-on never

test: .venv/installed-dev
	$(BIN)/python -m pytest -q

check: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	touch .venv/installed $@
