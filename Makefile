# Needs only Python 3.11 or later. uv does the rest, and is fetched into .tools if it is missing.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)

RUN := "$(UV)" run --frozen
PLAY := $(RUN) --no-dev --extra demo
BENCHMARKS := drawing results leaderboards computers races tournament_seating word_lists discord_patches wire

.PHONY: help run demo test test-slow lint bench soak gallery screenshot container uv

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1:/p' Makefile | awk -F: '{ printf "make %-11s %s\n", $$1, $$2 }'

run: uv ## Run the bot, or the demo if there is no token
	@$(PLAY) python -m scripts.run_or_demo

demo: uv ## Play in the browser, with no token
	@$(PLAY) pelman demo

test: uv ## Run the quick tests
	$(RUN) pytest -n auto -m "not slow"

test-slow: uv ## Run the tests that start a process or a browser
	$(RUN) pytest -n auto -m slow

lint: uv ## Check style, types and imports
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy --strict
	$(RUN) lint-imports

bench: uv ## Measure speed, memory and the computer players
	@status=0; for name in $(BENCHMARKS); do $(RUN) python -m benchmarks.$$name || status=1; echo; done; exit $$status

soak: uv ## Kill the bot many times, while members play and act at random
	$(RUN) python -m benchmarks.soak

gallery: uv ## Draw the pictures of the boards
	$(RUN) python -m scripts.gallery

screenshot: uv ## Retake docs/demo.png (needs Chromium)
	$(RUN) --with playwright python -m scripts.screenshot

container: uv ## Build the image and play a game against it (needs root, buildah and debootstrap)
	nice $(RUN) python -m scripts.container

uv:
	@test -x "$(UV)" || { echo "Fetching uv from PyPI into .tools"; $(PYTHON) scripts/fetch_uv.py; }
