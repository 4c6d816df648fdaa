PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run demo install test test-long lint openapi.yaml

run: .venv/.runtime
	$(BIN)/calibrant serve

demo: .venv/.runtime
	$(BIN)/calibrant-sim demo

install: .venv/.runtime

test: .venv/.dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile -m "not long"

# These are few and slow, so they are shared out test by test.
test-long: .venv/.dev
	$(BIN)/pytest --numprocesses 2 --dist worksteal -m long

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

openapi.yaml: .venv/.runtime
	$(BIN)/calibrant openapi > $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.runtime: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[dev]'
	touch .venv/.runtime $@
