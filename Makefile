PYTHON ?= python3
HOST = 127.0.0.1
PORT ?= 8000

.PHONY: run test setup lint

run: .venv/.runtime
	.venv/bin/python manage.py serve --host $(HOST) --port $(PORT)

test: setup
	.venv/bin/python -m pytest $(ARGS)

setup: .venv/.development

lint: setup
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

.venv/bin/python:
	$(PYTHON) -m venv .venv

.venv/.runtime: requirements.txt | .venv/bin/python
	.venv/bin/python -m pip install --quiet --disable-pip-version-check -r requirements.txt
	touch $@

.venv/.development: requirements-dev.txt .venv/.runtime
	.venv/bin/python -m pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	touch $@
