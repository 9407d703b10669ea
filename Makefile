PYTHON ?= python3
VENV ?= .venv
MODEL_VENV ?= .venv-model
BIN := $(VENV)/bin
# pip would byte-compile one file at a time, and each package's own tests too. This skips those.
INSTALL := $(BIN)/python -m pip install -qq --disable-pip-version-check --no-compile
BYTECODE := $(BIN)/python -m compileall -qq -j0 -x '/(tests|pip|Cython|setuptools)/' $(VENV)/lib
# pip would compile in a temporary folder at every install. `build` does it once, in place.
LINK := GOPS_SKIP_COMPILE=1 $(INSTALL) --no-build-isolation --editable
PYTEST := $(BIN)/pytest --numprocesses 2 --dist worksteal
NATIVE := $(shell find src -name '*.pyx' -o -name '*.pxd' -o -name '*.c' -o -name '*.h')

# Without bytecode, each of the many Pythons that a build or a test starts is slow to load.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play serve build test test-slow test-model test-lowest lint sanitize bench wheel packages portability clean

play: build
	@$(BIN)/gops play $(ARGS)

serve: build
	@$(BIN)/gops serve $(ARGS)

# The dependencies install while the engine compiles.
build:
	@$(MAKE) --silent --jobs 2 $(VENV)/.installed $(VENV)/.built

# Without npm there is no axe-core, and the tests that need it say so.
test test-slow: $(if $(shell command -v npm),node_modules/.installed)

test: $(VENV)/.dev
	$(PYTEST) -m 'not slow' $(ARGS)

test-slow: $(VENV)/.dev
	$(PYTEST) -m 'slow and not model' $(ARGS)

# A real language model needs PyTorch and a download, so it has an environment of its own.
test-model: $(VENV)/.dev
	test -d $(MODEL_VENV) || $(PYTHON) -m venv $(MODEL_VENV)
	$(MODEL_VENV)/bin/pip install -qq torch 'transformers[serving]' requests pillow
	PATH="$$PATH:$(abspath $(MODEL_VENV))/bin" $(BIN)/pytest -m model -s $(ARGS)

test-lowest:
	.ci/check-lowest $(PYTHON) $(ARGS)

lint: export PATH := $(abspath $(BIN)):$(PATH)
lint: $(VENV)/.dev node_modules/.installed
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

bench: $(VENV)/.dev
	$(BIN)/pytest benchmarks -m 'not long' $(ARGS)

wheel: $(VENV)/.dev
	.ci/check-packages $(BIN)/python wheel

packages: $(VENV)/.dev
	.ci/check-packages $(BIN)/python wheel sdist git

portability: $(VENV)/.dev
	.ci/check-portability $(BIN)/python $(ARGS)

clean:
	rm -rf build dist node_modules $(VENV)
	find src \( -name '*.so' -o -name '*.egg-info' \) -prune -exec rm -r {} +

$(VENV)/.tools: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("gops needs Python 3.11 or later: try make PYTHON=python3.11")'
	@echo 'Installing into $(VENV)/ ...' >&2
	@test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	@$(INSTALL) 'setuptools>=77.0.1' 'cython>=3.1'
	@touch $@

$(VENV)/.installed: $(VENV)/.tools
	@$(LINK) .
	@$(BYTECODE)
	@touch $@

$(VENV)/.dev: pyproject.toml | build
	@echo 'Installing the extras and the development tools ...' >&2
	@$(LINK) '.[dev,llm,plot,dask,gymnasium,pettingzoo]'
	@$(LINK) '.[openspiel]' --only-binary open_spiel || \
		echo 'No wheel of OpenSpiel could be installed here, so its tests will be skipped.' >&2
	@$(BYTECODE)
	@touch $@

node_modules/.installed: package.json
	@echo 'Installing the JavaScript tools ...' >&2
	@npm install --no-package-lock --no-audit --no-fund --loglevel=error
	@touch $@

$(VENV)/.built: $(NATIVE) setup.py | $(VENV)/.tools
	@echo 'Compiling the engine ...' >&2
	@$(BIN)/python setup.py build_ext --inplace >$(VENV)/build.log 2>&1 || { cat $(VENV)/build.log >&2; exit 1; }
	@touch $@
