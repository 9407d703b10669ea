"""Chooses the vector kernel that rollouts, the solver and the evaluator run on."""

import os

from gops.engine.checks import show
from gops.errors import ArgumentError

cdef extern from "gops/kernel/kernel.h":
    const Kernel* gops_kernel(int index)

cdef const Kernel* chosen_kernel = NULL


def kernels():
    """The kernels that this processor can run, fastest first."""
    names = []
    while gops_kernel(len(names)) != NULL:
        names.append(gops_kernel(len(names)).name.decode())
    return names


def use_kernel(name=None):
    """Switch to the named kernel: by default $GOPS_KERNEL, or else the fastest."""
    global chosen_kernel
    names = kernels()
    name = name or os.environ.get("GOPS_KERNEL") or names[0]
    if name not in names:
        raise ArgumentError(
            f"GOPS_KERNEL must be one of {', '.join(names)} on this machine, not {show(name)}"
        )
    chosen_kernel = gops_kernel(names.index(name))


def kernel_name():
    return active_kernel().name.decode()


cdef const Kernel* active_kernel() except NULL nogil:
    if chosen_kernel == NULL:
        with gil:
            use_kernel()
    return chosen_kernel
