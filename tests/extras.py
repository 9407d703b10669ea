"""Libraries that the tests use where they can be had."""

import pytest


def import_openspiel(module="pyspiel"):
    """Skips the test, or the whole file, without OpenSpiel."""
    reason = "OpenSpiel is not installed: it has no wheel for some platforms and Pythons"
    __tracebackhide__ = True  # So that the skip is listed under the test's own file.
    return pytest.importorskip(module, reason=reason)
