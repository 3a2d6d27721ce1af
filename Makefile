PYTHON ?= python3
SITE ?= site
COLAB ?= colab
BIN := .venv/bin
SHELL := bash
COPIES := $(patsubst notebooks/%,playground/%,$(wildcard notebooks/*.ipynb))

.PHONY: play test lint test-js test-python test-browser test-hosts bench win-rates bundle notebooks site colab

# Games that no person plays stay out of the user's best times.
test-python test-browser test-hosts bench win-rates: export MINESWEEPER_DATA :=

play: .venv/play $(COPIES)
	$(BIN)/jupyter lab --allow-root --LabApp.default_url=/lab/tree/play.ipynb playground/play.ipynb

# JupyterLab saves what is open, so it gets copies that git ignores. A copy that is there is the user's, and is kept.
playground/%.ipynb:
	mkdir -p playground
	cp notebooks/$*.ipynb $@

test: lint test-js test-python test-browser

lint: .venv/dev js/node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	cd js && npm run --silent check
	fresh=$$(mktemp -d) && (cd js && OUT=$$fresh npm run --silent build) && diff -r $$fresh minesweeper_widget/static \
		|| { echo "The committed bundle is out of date: run 'make bundle'."; exit 1; }

test-js: js/node_modules
	cd js && npm test --silent

test-python: .venv/dev
	$(BIN)/pytest -q -n 2 --dist loadfile --nbval --nbval-current-env tests notebooks

test-browser: .venv/dev js/node_modules .venv/chromium
	$(BIN)/pytest -q tests/browser

test-hosts: .venv/dev js/node_modules .venv/chromium .venv/site
	tools/provide.sh firefox
	$(BIN)/pytest -q tests/hosts

bench: .venv/dev js/node_modules .venv/chromium .venv/site
	$(BIN)/python -m tests.benchmarks

win-rates: .venv/dev
	$(BIN)/python -m tests.benchmarks.win_rates

bundle: js/node_modules
	cd js && npm run --silent build

notebooks: .venv/dev
	$(BIN)/python tools/run_notebooks.py

site: .venv/site js/node_modules
	.venv/site/bin/python -m tools.site "$(SITE)"

# The shell reads NOTEBOOKS from the environment, so that a name with quotes or brackets arrives whole.
colab: | $(BIN)/pip
	@$(BIN)/python -m tools.colab "$(COLAB)" "$${NOTEBOOKS:-}"

$(BIN)/pip:
	$(PYTHON) -m venv .venv

$(BIN)/uv: | $(BIN)/pip
	$(BIN)/pip install --quiet uv

.venv/play: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable ".[notebooks]"
	$(BIN)/jupyter labextension disable --log-level=ERROR --level=sys_prefix @jupyterlab/apputils-extension:announcements
	touch $@

.venv/dev: pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --quiet --python .venv --compile-bytecode --editable ".[notebooks]" --group dev
	touch $@

# JupyterLite brings extensions that must stay out of the JupyterLab in .venv.
.venv/site: pyproject.toml | $(BIN)/uv
	$(BIN)/uv venv --quiet --clear --python .venv $@
	$(BIN)/uv pip install --quiet --python $@ --group site
	touch $@

.venv/chromium: .venv/dev
	tools/provide.sh chromium
	touch $@

js/node_modules: js/package-lock.json
	tools/provide.sh node
	cd js && npm ci --silent
	touch $@
