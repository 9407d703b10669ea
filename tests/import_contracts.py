"""Contracts for import-linter, whose own cannot match `_*` or see a compiled module."""

import ast
import importlib.util
import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from importlinter import Contract, ContractCheck, fields, output


def folder_of(package):
    return Path(importlib.util.find_spec(package).origin).parent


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
        uses = [
            f"{path}:{use}"
            for path in sorted(folder_of(self.importer).rglob("*.py"))
            for use in private_uses(path.read_bytes(), self.library)
        ]
        return ContractCheck(kept=not uses, metadata={"uses": uses})

    def render_broken_contract(self, check):
        for use in check.metadata["uses"]:
            output.print_error(use)


def imported_names(path):
    """All that a Python file imports, even late, or that a Cython file imports at its top.

    The compiled Game and View have methods that return the objects of modules above them.
    """
    if path.suffix != ".py":
        yield from re.findall(r"^from ([\w.]+) c?import", path.read_text(encoding="utf-8"), re.M)
        return
    for node in ast.walk(ast.parse(path.read_bytes())):
        match node:
            case ast.Import():
                yield from (alias.name for alias in node.names)
            case ast.ImportFrom():
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


def import_cycle(packages):
    """Modules in these folders that import one another in a ring, if there are any."""
    names = {}
    for package in packages:
        for path in package.rglob("*"):
            if path.suffix in (".py", ".pyx", ".pxd"):
                module = ".".join(path.relative_to(package.parent).with_suffix("").parts)
                names.setdefault(module.removesuffix(".__init__"), set()).update(
                    imported_names(path)
                )
    imports = {
        module: {name if name in names else name.rpartition(".")[0] for name in imported}
        for module, imported in names.items()
    }
    try:
        TopologicalSorter({module: used - {module} for module, used in imports.items()}).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return []


class NoCycles(Contract):
    packages = fields.ListField(subfield=fields.StringField())

    def check(self, graph, verbose):
        cycle = import_cycle(folder_of(package) for package in self.packages)
        return ContractCheck(kept=not cycle, metadata={"cycle": cycle})

    def render_broken_contract(self, check):
        output.print_error(" -> ".join(check.metadata["cycle"]))
