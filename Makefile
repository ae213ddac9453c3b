PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

# The tests start dozens of processes, and each would otherwise compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint pytest bench docs lock

# The bot if DISCORD_TOKEN is set, and otherwise the offline demo.
run: $(READY)
	@if [ -n "$$DISCORD_TOKEN" ]; then exec $(BIN)/duelhall run; else exec $(BIN)/duelhall demo; fi

# Side by side, since mypy uses only one core.
test: $(READY)
	@$(MAKE) --no-print-directory -j2 lint pytest

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

pytest: $(READY)
	$(BIN)/pytest -q -n auto --dist worksteal

bench: $(READY)
	$(BIN)/python -m tests.benchmarks.speed
	$(BIN)/python -m tests.benchmarks.autocomplete
	$(BIN)/python -m tests.benchmarks.pairing
	$(BIN)/python -m tests.benchmarks.storage
	$(BIN)/python -m tests.benchmarks.league
	$(BIN)/python -m tests.benchmarks.reading

# Writes the schemas, the vocabulary pages and the card text in the guide to effects again.
docs: $(READY)
	$(BIN)/python -m tests.rules.sets.generated_docs

# Pins the versions again after a change to pyproject.toml. Needs uv.
lock:
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml -o requirements.txt
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --extra dev -c requirements.txt -o requirements-dev.txt

$(READY): pyproject.toml requirements-dev.txt
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Duelhall needs Python 3.11 or newer. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -qq -r requirements-dev.txt
	$(BIN)/pip install -q --no-deps -e .
	@touch $@
