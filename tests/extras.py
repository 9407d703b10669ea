"""Libraries and programs that the tests use where they can be had."""

import os

import pytest


def import_openspiel(module="pyspiel"):
    """Skips the test, or the whole file, without OpenSpiel."""
    reason = "OpenSpiel is not installed: it has no wheel for some platforms and Pythons"
    __tracebackhide__ = True  # So that the skip is listed under the test's own file.
    return pytest.importorskip(module, reason=reason)


def missing(reason):
    """Skips a test that needs a program. .ci/run installs them all, so there it fails."""
    __tracebackhide__ = True
    (pytest.fail if os.environ.get("GOPS_NEVER_SKIP") else pytest.skip)(reason)
