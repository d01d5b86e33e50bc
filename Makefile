# Each target sets up what it needs in .venv, given only Python 3.11 or later. lint also needs Node.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt
JS := scripts/lint_js

.PHONY: play test lint bench soak browsers virtual-pi pictures constraints node

play: .venv/for-play
	$(BIN)/appledial play --sim $(if $(LAN),--lan) $(ARGS)

test: .venv/for-development
	$(BIN)/python scripts/get_tools.py
	$(BIN)/python -m compileall -q companion firmware
	$(BIN)/pytest --numprocesses 4 --dist worksteal $(ARGS)

lint: $(JS)/node_modules/for-lint .venv/for-development
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m scripts.lint_js

bench: .venv/for-development
	$(BIN)/python -m benchmarks $(ARGS)

soak: .venv/for-development
	$(BIN)/python -m scripts.soak $(ARGS)

browsers: .venv/for-play
	$(BIN)/python -m scripts.browsers $(ARGS)

virtual-pi: .venv/for-development
	$(BIN)/python -m scripts.virtual_pi $(ARGS)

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

node:
	@command -v node >/dev/null && command -v npm >/dev/null || \
		{ echo "make lint needs Node.js and npm, to check the pages' scripts." >&2; exit 1; }

$(JS)/node_modules/for-lint: $(JS)/package.json $(JS)/package-lock.json | node
	cd $(JS) && npm ci --include=dev --ignore-scripts --no-audit --no-fund
	@touch $@
