"""How a bot loads a large model only once, though its file runs again for every visit."""

import functools
import gc
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any, ParamSpec, TypeVar

from gops.engine.checks import describe_error, show
from gops.errors import ArgumentError

P = ParamSpec("P")
T = TypeVar("T")

_ATOMS = (int, float, str)  # A large table holds millions.


def load_once(load: Callable[P, T]) -> Callable[P, T]:
    """A decorator for a function of a bot that is slow, or that must not be run twice.

    For the same arguments it gives what it first gave in this bot's process, so the bot must not
    change that. It must not hold objects of the bot's own classes, which are new in each visit.
    """
    if not isinstance(load, FunctionType):
        raise ArgumentError(f"load_once decorates a function, not {show(load)}")
    own = _store({})

    @functools.wraps(load)
    def loaded(*arguments: P.args, **keywords: P.kwargs) -> T:
        return _remembered(_store(own), load, arguments, keywords)  # type: ignore[no-any-return]

    return loaded


def _store(otherwise: dict[object, Any]) -> dict[object, Any]:
    """That of the bot which is running, so a bot that is loaded anew sees new weights."""
    from gops.runners.own_modules import code_in_front

    code = code_in_front()
    return code.loaded_once if code else otherwise


def _remembered(store: dict[object, Any], load: Any, arguments: Any, keywords: Any) -> Any:
    import pickle

    try:
        key = pickle.dumps(_described((load, *arguments, *keywords, *keywords.values())))
    except Exception as error:
        raise ArgumentError(
            f"{load.__name__} is loaded once, so it takes plain arguments: {describe_error(error)}"
        ) from None
    if key not in store:
        store[key] = _checked(load.__name__, load(*arguments, **keywords))
    return store[key]


def _described(items: Any) -> list[object]:
    """A function is known by its place, and by what it wraps or has captured."""
    return [
        (
            item.__code__.co_filename,
            item.__code__.co_firstlineno,
            _described(cell.cell_contents for cell in item.__closure__ or ()),
        )
        if isinstance(item, FunctionType)
        else item
        for item in items
    ]


def _checked(name: str, value: T) -> T:
    from gops.runners.own_modules import is_run_again

    waiting, seen, kinds = [value], set(), set()
    while waiting:
        item = waiting.pop()
        if id(item) not in seen and not isinstance(item, type | ModuleType | FunctionType):
            seen.add(id(item))
            kinds.add(type(item))
            waiting += [part for part in gc.get_referents(item) if type(part) not in _ATOMS]
    if own := sorted(kind.__name__ for kind in kinds if is_run_again(kind)):
        raise ArgumentError(
            f"{name} is loaded once, but gives objects of the bot's own class {own[0]}, which is "
            "another class in each visit: have it give plain data, such as dicts and arrays"
        )
    return value
