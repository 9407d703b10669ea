"""A contract for import-linter, whose own cannot match `_*` or see a compiled module."""

import ast
import importlib.util
import re
from pathlib import Path

from importlinter import Contract, ContractCheck, fields, output


def private_uses(source, library):
    """The lines that reach for a name with an underscore, or for an inner package but the rules."""
    private = re.compile(rf"{library}(\.(engine(?!\.rules)|kernel|storage)\b|(\.\w+)*\._(?!_))")
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import():
                names = [alias.name for alias in node.names]
            case ast.ImportFrom():
                names = [f"{node.module}.{alias.name}" for alias in node.names]
            case ast.Attribute():
                names = [ast.unparse(node)]
            case _:
                names = []
        yield from (f"{node.lineno}: {name}" for name in names if private.match(name))


class PublicApiOnly(Contract):
    importer = fields.StringField()
    library = fields.StringField()

    def check(self, graph, verbose):
        package = Path(importlib.util.find_spec(self.importer).origin).parent
        uses = [
            f"{path}:{use}"
            for path in sorted(package.rglob("*.py"))
            for use in private_uses(path.read_bytes(), self.library)
        ]
        return ContractCheck(kept=not uses, metadata={"uses": uses})

    def render_broken_contract(self, check):
        for use in check.metadata["uses"]:
            output.print_error(use)
