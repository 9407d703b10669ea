"""Chooses how an entrant is run."""

from gops.runners.commands import Command
from gops.runners.models import ModelRunner
from gops.runners.programs import ProgramRunner
from gops.runners.runner import Conditions, Entrant, LocalRunner, Runner
from gops.runners.worker import WorkerRunner


def open_runner(entrant: Entrant, conditions: Conditions) -> Runner:
    """A copy of the entrant that shares nothing with any other. Raises UnknownBotError."""
    if entrant.builtin:
        return LocalRunner(entrant, conditions)
    if entrant.is_model:
        return ModelRunner(entrant, conditions)
    if isinstance(found := entrant.found(conditions), Command):
        return ProgramRunner(entrant, conditions, found)
    return (WorkerRunner if conditions.isolate else LocalRunner)(entrant, conditions)
