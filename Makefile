# Each target sets up what it needs in .venv, given only Python 3.11 or later. lint also needs Node.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt
JS := scripts/lint_js
# Installing compiles the catalogues.
INSTALLED := pyproject.toml constraints.txt $(wildcard languages/*/*/LC_MESSAGES/*.po)
PI_PACKAGES := python3-venv python3-lgpio python3-spidev

.PHONY: play pi test lint bench soak browsers virtual-pi arm pictures constraints node

# These read the table's words, and a table starts in the machine's language.
bench soak browsers virtual-pi arm pictures: export LANGUAGE = en

play: .venv/for-play
	$(BIN)/appledial play --sim $(if $(LAN),--lan) $(ARGS)

# On a Raspberry Pi with a dial wired to it. BOARD names a ready-made board, and is remembered.
pi: .venv/for-pi
	$(if $(BOARD),$(BIN)/appledial-firmware board $(BOARD))
	$(BIN)/python scripts/turn_on_bus.py
	$(BIN)/appledial play --gpio $(if $(LAN),--lan) $(ARGS)

test: .venv/for-development
	$(BIN)/python scripts/get_tools.py
	$(BIN)/python -m compileall -q companion firmware languages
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

arm: .venv/for-play
	$(BIN)/python -m scripts.arm $(ARGS)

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

.venv/for-play: $(INSTALLED) | $(BIN)/pip
	$(INSTALL) --editable .
	@touch $@

# lgpio and spidev come from the system's packages, so this venv is made by the system's Python.
.venv/for-pi: $(INSTALLED)
	@grep -qs 'Raspberry Pi' /sys/firmware/devicetree/base/model || \
		{ echo "This is not a Raspberry Pi. For an emulated dial, run: make play" >&2; exit 1; }
	dpkg --status $(PI_PACKAGES) >/dev/null 2>&1 || \
		{ sudo apt-get update && sudo apt-get install --yes $(PI_PACKAGES); }
	/usr/bin/python3 -m venv --system-site-packages .venv
	$(INSTALL) --editable .
	@touch $@ .venv/for-play

.venv/for-development: $(INSTALLED) | $(BIN)/pip
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/for-play

node:
	@command -v node >/dev/null && command -v npm >/dev/null || \
		{ echo "make lint needs Node.js and npm, to check the pages' scripts." >&2; exit 1; }

$(JS)/node_modules/for-lint: $(JS)/package.json $(JS)/package-lock.json | node
	cd $(JS) && npm ci --include=dev --ignore-scripts --no-audit --no-fund
	@touch $@
