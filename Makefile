# Each target first installs what it needs. Pass options on with ARGS, as in: make run ARGS="--port 9000"
BIN := .venv/bin
# The tests start many processes, and without bytecode each would compile all of Tourney again.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest -n auto --maxprocesses 8 --dist worksteal

.PHONY: run demo test test-slow test-all test-kills lint bench screenshots translations versions for-running for-developing

run: for-running
	@$(BIN)/python -m tourney serve $(ARGS)

demo: for-running
	@$(BIN)/python -m tourney serve --demo $(ARGS)

test: for-developing
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: for-developing
	$(PYTEST) -m slow $(ARGS)

test-all: for-developing
	$(PYTEST) $(ARGS)

test-kills: for-developing
	TOURNEY_KILLS=100 $(PYTEST) tests/faults -k killing

lint: for-developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	sh .ci/browsers/check

# One at a time, so that they do not disturb each other's figures.
bench: for-developing
	@set -e; for name in $(basename $(notdir $(sort $(wildcard tests/bench/[a-z]*.py)))); do \
		echo "== $$name"; $(BIN)/python -m tests.bench.$$name; \
	done

screenshots: for-developing
	$(BIN)/python -m docs.screenshots

# Moves the tested versions to the newest that have wheels everywhere. Run all the tests before keeping it.
versions: for-developing
	$(BIN)/uv pip compile --quiet pyproject.toml --all-extras --universal --python-version 3.11 --upgrade \
		--only-binary :all: --no-annotate --no-header --output-file .ci/versions.txt

for-running:
	@sh .ci/debian-packages libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-noto-core
	@sh .ci/environment postgres

for-developing:
	@sh .ci/debian-packages libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-noto-core \
		fontconfig chromium-headless-shell postgresql nginx-light
	@sh .ci/environment dev

# Adds new sentences to each catalog and drops old ones. To start a language: make translations NEW=ta
translations: for-running
	$(BIN)/pybabel -q extract -F pyproject.toml --no-location --sort-output -o .venv/all.pot engine tourney templates
	$(if $(NEW),$(BIN)/pybabel init -i .venv/all.pot -o tourney/locales/$(NEW).po -l $(NEW))
	for catalog in tourney/locales/*.po; do \
		$(BIN)/pybabel update -i .venv/all.pot -o $$catalog -l $$(basename $$catalog .po) \
			--no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date --no-wrap; \
	done
