# Each target sets up what it needs in .venv, given only Python 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt

.PHONY: play test lint bench soak pictures constraints

play: .venv/for-play
	$(BIN)/appledial play --sim $(if $(LAN),--lan) $(ARGS)

test: .venv/for-development
	$(BIN)/python scripts/get_tools.py
	$(BIN)/pytest --numprocesses 3 --dist worksteal $(ARGS)

lint: .venv/for-development
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/for-development
	$(BIN)/python -m benchmarks $(ARGS)

soak: .venv/for-development
	$(BIN)/python -m scripts.soak $(ARGS)

pictures: .venv/for-development
	$(BIN)/python scripts/get_tools.py
	$(BIN)/python -m scripts.redraw_pictures

# Keeps every pin that pyproject.toml still allows. ARGS=--upgrade moves them all to the newest.
constraints: | $(BIN)/pip
	$(INSTALL) uv
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --quiet \
		--no-annotate --custom-compile-command 'make constraints' -o constraints.txt $(ARGS)
	$(BIN)/python hardware/pi/check_wheels.py

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "appledial needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/for-play: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	@touch $@

.venv/for-development: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/for-play
