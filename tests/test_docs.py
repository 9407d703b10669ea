"""Runs the Python examples of the README and the manual, and follows their links.

The examples of one page share their variables. One with `>>>` prompts must print what it shows.
One that takes too long for a test is skipped, if the line above it is `<!-- slow -->`.
"""

import doctest
import re
import shutil
import sys
from pathlib import Path
from types import ModuleType

import pytest

from extras import import_openspiel

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^(<!-- slow -->\n+)?```(?:python|pycon)\n(.*?)^```", re.M | re.S)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)")


def run_examples(page, variables):
    text = page.read_text(encoding="utf-8")
    for found in EXAMPLE.finditer(text):
        slow, code = found.groups()
        line = text.count("\n", 0, found.start(2))
        if "pyspiel" in code:
            import_openspiel()
        if code.startswith(">>>"):
            session = doctest.DocTestParser().get_doctest(code, {}, page.name, str(page), line)
            session.globs = variables
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert slow or not runner.run(session, clear_globs=False).failed
        else:
            compiled = compile("\n" * line + code, page, "exec")
            if not slow:
                exec(compiled, variables)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if EXAMPLE.search(page.read_text(encoding="utf-8"))],
    ids=lambda page: page.name,
)
def test_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    script = ModuleType("__main__")
    monkeypatch.setitem(sys.modules, "__main__", script)
    run_examples(page, vars(script))


@pytest.mark.parametrize("code", ["assert 1 == 2", ">>> 1 + 1\n3"])
def test_a_wrong_example_is_noticed(code, tmp_path):
    page = tmp_path / "page.md"
    page.write_text(f"Text.\n\n```python\n{code}\n```\n")
    with pytest.raises(AssertionError):
        run_examples(page, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in LINK.findall(page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), f"no file {name}"
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
