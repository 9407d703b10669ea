PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
NATIVE := $(shell find src -name '*.pyx' -o -name '*.pxd' -o -name '*.c' -o -name '*.h')

.PHONY: play build test lint bench clean

play: build
	@$(BIN)/gops play $(ARGS)

build: $(VENV)/.built

test: $(VENV)/.dev build
	$(BIN)/pytest $(ARGS)

lint: $(VENV)/.dev build
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint $(filter %.pyx %.pxd,$(NATIVE))
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest --mypy-config-file pyproject.toml --allowlist .ci/stubtest-allowlist \
		$(subst /,.,$(patsubst src/%.pyx,%,$(filter %.pyx,$(NATIVE))))
	$(BIN)/lint-imports

bench: $(VENV)/.dev build
	$(BIN)/pytest benchmarks $(ARGS)

clean:
	rm -rf build dist $(VENV)
	find src \( -name '*.so' -o -name '*.egg-info' \) -prune -exec rm -r {} +

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet 'setuptools>=77' 'cython>=3.1'

# Building in place first leaves the generated C under build/, so later builds are incremental.
$(VENV)/.built: $(VENV)/.installed $(NATIVE) setup.py
	$(BIN)/python setup.py --quiet build_ext --inplace
	@touch $@

$(VENV)/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --no-build-isolation --editable .
	@touch $@

$(VENV)/.dev: $(VENV)/.installed
	$(BIN)/pip install --quiet --no-build-isolation --editable '.[dev,plot,dask,pettingzoo,openspiel]'
	@touch $@
