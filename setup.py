"""Compiles every .pyx under src/. The rest of the configuration is in pyproject.toml."""

import gc
import os
import sys
from pathlib import Path

from setuptools import Extension, setup

SOURCE = Path("src")
KERNEL = "gops.kernel._kernel"
# Cython's own support code, compiled once here and not again in every module.
SHARED = "gops._cython"
# These spend their time in calls to Python or to other modules, and not in loops of their own.
# -O1 leaves them as quick, and compiles them in half the time of -O3.
LIGHTLY_OPTIMISED = {
    SHARED,
    "gops._core",
    "gops.bots._crazy",
    "gops.bots._perfect",
    "gops.engine._rng",
    "gops.solver._payoffs",
    "gops.solver.evaluator._book",
}


def extension(name: str, *sources: Path) -> Extension:
    level = "-O1" if name in LIGHTLY_OPTIMISED else "-O3"
    chosen_elsewhere = sys.platform == "win32" or "-O" in os.getenv("CFLAGS", "")
    return Extension(
        name,
        [path.as_posix() for path in sources if path.suffix != ".h"],
        depends=[path.as_posix() for path in sources if path.suffix == ".h"],
        include_dirs=[str(SOURCE)],
        # Python's own flags ask for -g, which triples the size of the wheel.
        extra_compile_args=[] if chosen_elsewhere else [level, "-g0"],
    )


def compiled_modules() -> list[Extension]:
    gc.disable()  # Cython keeps nearly all that it allocates, so collecting only costs time.
    from Cython.Build import cythonize

    sources = {
        ".".join(pyx.relative_to(SOURCE).with_suffix("").parts): [pyx]
        for pyx in sorted(SOURCE.rglob("*.pyx"))
    }
    sources[KERNEL] += sorted(SOURCE.glob("gops/kernel/*.[ch]"))
    sources[SHARED] = [SOURCE / "gops/_cython.c"]
    modules = cythonize(
        [extension(name, *paths) for name, paths in sources.items()],
        build_dir="build/cython",
        include_path=[str(SOURCE)],
        compiler_directives={"language_level": 3, "cdivision": True, "auto_pickle": False},
        shared_utility_qualified_name=SHARED,
    )
    # The kernel takes longest, so it starts first.
    return sorted(modules, key=lambda module: module.name != KERNEL)


setup(
    # The Makefile sets this while it installs, as it compiles in a job of its own.
    ext_modules=[] if os.getenv("GOPS_SKIP_COMPILE") else compiled_modules(),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
