"""Compiles every .pyx under src/. The rest of the configuration is in pyproject.toml."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SOURCE = Path("src")
KERNEL = sorted((SOURCE / "gops/kernel").iterdir())
# Python's own flags ask for -g, which triples the size of the wheel.
FLAGS = [] if sys.platform == "win32" or "-O" in os.getenv("CFLAGS", "") else ["-O3", "-g0"]


def extension(pyx: Path) -> Extension:
    name = ".".join(pyx.relative_to(SOURCE).with_suffix("").parts)
    kernel = KERNEL if name == "gops.kernel._kernel" else []
    return Extension(
        name,
        [pyx.as_posix(), *(path.as_posix() for path in kernel if path.suffix == ".c")],
        depends=[path.as_posix() for path in kernel if path.suffix == ".h"],
        include_dirs=[str(SOURCE)],
        extra_compile_args=FLAGS,
    )


# The Makefile sets this while it installs, and compiles afterwards.
modules = [] if os.getenv("GOPS_SKIP_COMPILE") else sorted(SOURCE.rglob("*.pyx"))

setup(
    ext_modules=cythonize(
        [extension(pyx) for pyx in modules],
        build_dir="build/cython",
        include_path=[str(SOURCE)],
        compiler_directives={"language_level": 3, "cdivision": True, "auto_pickle": False},
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
