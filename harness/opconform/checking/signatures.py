"""What the signatures of a kernel and its reference say about an example's arguments."""

import contextlib
import inspect
from collections.abc import Callable, Collection, Mapping
from inspect import Parameter
from typing import Any


def is_setting(name: str, value: Any) -> bool:
    """Return whether an argument is a number, a flag, text, None or a few whole numbers."""
    if name == "ctx":  # an op gets its `Context` under this name, so no attr can have it
        return False
    if isinstance(value, tuple | list):
        return len(value) > 0 and all(type(each) is int for each in value)
    return value is None or type(value) in (bool, int, float, str)


def names_of_positional(count: int, *functions: Callable[..., Any]) -> list[str]:
    """Name the positional arguments after the first of these functions that has a signature."""
    for function in functions:
        names: list[str] = []
        for name, each in _parameters(function).items():
            if each.kind is each.VAR_POSITIONAL:
                names += [f"{name}[{index}]" for index in range(count - len(names))]
            elif each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
                names.append(name)
        if len(names) >= count:
            return names[:count]
    return [f"args[{index}]" for index in range(count)]


def unstated_settings(
    kernel: Callable[..., Any],
    reference: Callable[..., Any],
    stated: Collection[str],
    asked_for: Collection[str],
) -> dict[str, Any]:
    """Return the defaults of the settings that both functions take, but the example leaves out.

    One that `settings` asks for counts even if only `**kwargs` takes it. Its default is then None.
    """
    own, theirs = _parameters(reference), _parameters(kernel)
    found = {
        name: each.default
        for name, each in own.items()
        if is_setting(name, each.default) and _is_keyword(each) and _is_keyword(theirs.get(name))
    }
    asked = {name: None for name in asked_for if is_setting(name, None)}
    return {name: x for name, x in (asked | found).items() if name not in stated}


def takes(function: Callable[..., Any], name: str) -> bool:
    """Return whether a function takes a keyword. A built-in one may, for all that is known."""
    parameters = _parameters(function)
    takes_any = not parameters or any(x.kind is x.VAR_KEYWORD for x in parameters.values())
    return takes_any or _is_keyword(parameters.get(name))


def _is_keyword(parameter: Parameter | None) -> bool:
    kinds = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
    return parameter is not None and parameter.kind in kinds


def _parameters(function: Callable[..., Any]) -> Mapping[str, Parameter]:
    with contextlib.suppress(TypeError, ValueError):  # a built-in function that doesn't say
        return inspect.signature(getattr(function, "forward", function)).parameters
    return {}
