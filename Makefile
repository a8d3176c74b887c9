PYTHON ?= python3
HOST = 127.0.0.1
PORT ?= 8000
LOCK = .venv/bin/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate

.PHONY: run dev test test-postgres quick setup lint lint-scripts lock

run: .venv/.runtime
	.venv/bin/python manage.py serve --host $(HOST) --port $(PORT)

dev: setup
	.venv/bin/watchfiles --sigint-timeout 2 \
		".venv/bin/python manage.py serve --host $(HOST) --port $(PORT)" config games templates static

# The engine compiles once here, rather than in every process that the tests start.
test: setup
	echo 2 2 10 | .venv/bin/python -m games.engine --level master >/dev/null
	.venv/bin/python -m pytest --numprocesses auto --dist loadfile --no-loadscope-reorder $(ARGS)

test-postgres: setup
	.venv/bin/python -m tests.on_postgres --numprocesses auto --dist loadfile $(ARGS)

quick: setup
	.venv/bin/python -m pytest --numprocesses auto --quick $(ARGS)

setup: .venv/.development

lint: setup
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

# Only the scripts that ask for it in their first line.
CHECKED = $(shell grep -rlx --include='*.js' '// @ts-check' static templates)

lint-scripts: node_modules/.package-lock.json
	npx eslint --config .ci/eslint.config.mjs $(CHECKED)
	npx tsc --noEmit --allowJs --strict --skipLibCheck --target es2023 --module es2022 \
		--moduleResolution bundler .ci/globals.d.ts $(CHECKED)
	node .ci/browsers.mjs

lock: setup
	$(LOCK) requirements.in --output-file requirements.txt $(ARGS)
	$(LOCK) requirements-dev.in --output-file requirements-dev.txt $(ARGS)

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --no-audit --no-fund

.venv/bin/python:
	$(PYTHON) -m venv .venv

.venv/.runtime: requirements.txt | .venv/bin/python
	.venv/bin/python -m pip install --quiet --disable-pip-version-check -r requirements.txt
	touch $@

.venv/.development: requirements-dev.txt .venv/.runtime
	.venv/bin/python -m pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	touch $@
