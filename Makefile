PYTHON ?= $(shell command -v python3.11 || command -v python3)
BIN := .venv/bin

.PHONY: demo test lint

demo: .venv/installed
	$(BIN)/corpusprep build-bitext examples/archive -o demo/corpus
	$(BIN)/corpusprep split demo/corpus -o demo/split --hard-test
	$(BIN)/corpusprep stats demo/split
	$(BIN)/corpusprep train demo/split --all -o demo/model
	$(BIN)/corpusprep translate demo/model examples/bulletin.txt --to fr

test: .venv/installed-dev
	$(BIN)/pytest -q --numprocesses 2 --dist loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ .venv/installed
