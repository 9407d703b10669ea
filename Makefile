PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install -qq --disable-pip-version-check
# pip would compile in a temporary folder at every install. `build` does it once, in place.
LINK := GOPS_SKIP_COMPILE=1 $(INSTALL) --no-build-isolation --editable
PYTEST := $(BIN)/pytest --numprocesses 2 --dist worksteal
NATIVE := $(shell find src -name '*.pyx' -o -name '*.pxd' -o -name '*.c' -o -name '*.h')

.PHONY: play serve build test test-slow lint sanitize bench wheel packages portability clean

play: build
	@$(BIN)/gops play $(ARGS)

serve: build
	@$(BIN)/gops serve $(ARGS)

build: $(VENV)/.built

# Without npm there is no axe-core, and the tests that need it say so.
test: $(VENV)/.dev build $(if $(shell command -v npm),node_modules/.installed)
	$(PYTEST) -m 'not slow' $(ARGS)

test-slow: $(VENV)/.dev build
	$(PYTEST) -m slow $(ARGS)

lint: export PATH := $(abspath $(BIN)):$(PATH)
lint: $(VENV)/.dev build node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint $(filter %.pyx %.pxd,$(NATIVE))
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest --mypy-config-file pyproject.toml --allowlist .ci/stubtest-allowlist \
		$(subst /,.,$(patsubst src/%.pyx,%,$(filter %.pyx,$(NATIVE))))
	$(BIN)/lint-imports
	npm run --silent lint

sanitize: $(VENV)/.dev
	.ci/sanitize $(BIN)/python $(ARGS)

bench: $(VENV)/.dev build
	$(BIN)/pytest benchmarks -m 'not long' $(ARGS)

wheel: $(VENV)/.dev
	.ci/check-packages $(BIN)/python wheel

packages: $(VENV)/.dev
	.ci/check-packages $(BIN)/python wheel sdist git

portability: $(VENV)/.dev build
	.ci/check-portability $(BIN)/python $(ARGS)

clean:
	rm -rf build dist node_modules $(VENV)
	find src \( -name '*.so' -o -name '*.egg-info' \) -prune -exec rm -r {} +

$(VENV)/.installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("gops needs Python 3.11 or later: try make PYTHON=python3.11")'
	@echo 'Installing into $(VENV)/ ...' >&2
	@test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	@$(INSTALL) 'setuptools>=77' 'cython>=3.1'
	@$(LINK) .
	@touch $@

$(VENV)/.dev: $(VENV)/.installed
	@echo 'Installing the extras and the development tools ...' >&2
	@$(LINK) '.[dev,plot,dask,gymnasium,pettingzoo]'
	@$(LINK) '.[openspiel]' --only-binary open_spiel || \
		echo 'No wheel of OpenSpiel could be installed here, so its tests will be skipped.' >&2
	@touch $@

node_modules/.installed: package.json
	@echo 'Installing the JavaScript tools ...' >&2
	@npm install --no-package-lock --no-audit --no-fund --loglevel=error
	@touch $@

$(VENV)/.built: $(NATIVE) setup.py | $(VENV)/.installed
	@echo 'Compiling the engine ...' >&2
	@$(BIN)/python setup.py build_ext --inplace >$(VENV)/build.log 2>&1 || { cat $(VENV)/build.log >&2; exit 1; }
	@touch $@
