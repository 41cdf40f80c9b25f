UV := $(shell command -v uv 2>/dev/null || echo .uv/bin/uv)
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n auto --dist worksteal

# For `make demo PHOTO=kettle.jpg BRIEF='Launch this kettle. It costs $$48.'`
PHOTO ?= examples/espresso.jpg
BRIEF ?= Launch this espresso, called "Morning Ritual". It is single origin, is roasted every week and costs $$14.
export PHOTO BRIEF

.PHONY: setup demo replay test test-all lint eval bench fuzz reference

setup: .venv/.ready

.venv/.ready: pyproject.toml uv.lock
	@command -v $(UV) >/dev/null || python3 -m pip install --quiet --target .uv uv
	$(UV) sync --locked --all-extras
	@touch $@

demo: setup
	@thread=demo-$$(date +%s); \
	$(BIN)/omniio run "$$BRIEF" -f "$$PHOTO" --thread $$thread --out out && \
	$(BIN)/omniio run "Make the page darker and more elegant." --thread $$thread --out out

replay: setup
	@$(BIN)/python -m evals demo $(JOB)

test: setup
	$(PYTEST) -m "not slow and not corpus and not live"

# Also needs Chromium, LibreOffice, poppler, PostgreSQL and SeaweedFS, and downloads the local models.
test-all: setup
	$(PYTEST)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

eval: setup
	$(BIN)/python -m evals run $(ARGS)

bench: setup
	PATH="$$PATH:$(CURDIR)/.uv/bin" $(BIN)/python -m evals.benchmarks $(ARGS)

fuzz: setup
	$(BIN)/python -m tests.fuzz $(ARGS)

reference: setup
	$(BIN)/omniio skills --markdown > docs/skill-reference.md
