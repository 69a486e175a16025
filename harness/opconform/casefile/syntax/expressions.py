"""Parses and evaluates integer expressions, such as `($n + 1) // 2`. It knows nothing of YAML.

    sum     = product {("+" | "-") product}
    product = signed {("*" | "//" | "%") signed}
    signed  = ["-"] operand
    operand = number | variable | "(" sum ")" | ("min" | "max") "(" sum "," sum {"," sum} ")"

An operator needs a space on each side, because `$n-1` is the name of a variable.
"""

import functools
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from opconform.casefile.syntax import limits

VARIABLE = re.compile(r"\$\w[\w-]*(?:\.\w[\w-]*)*")
_TOKEN = re.compile(rf"{VARIABLE.pattern}|[\w.]+|//|\*\*|\S")
_OPERATORS_BY_PRECEDENCE = (("+", "-"), ("*", "//", "%"))
_OPERATIONS: dict[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "min": min,
    "max": max,
}
_NEEDS_QUOTES = "inside [] or {}, put an expression that has a comma in quotes"


class ExpressionError(Exception):
    """The text is not an expression, or the expression has no value."""


@dataclass(frozen=True, slots=True)
class Operation:
    name: str
    operands: "tuple[Expression, ...]"


# A number, a variable as it is written (`$size.m`), or an operation.
Expression = int | str | Operation


@functools.lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    """Return the expression that `text` spells, or raise `ExpressionError`."""
    if len(text) > limits.EXPRESSION_LENGTH:
        raise ExpressionError(f"it is over the limit of {limits.EXPRESSION_LENGTH} characters")
    return _Parser(text).whole()


def variables_in(expression: Expression) -> list[str]:
    """Return the variables that an expression reads, each once, as they are written."""
    if isinstance(expression, Operation):
        return list(dict.fromkeys(x for each in expression.operands for x in variables_in(each)))
    return [expression] if isinstance(expression, str) else []


def evaluate(expression: Expression, values: Mapping[str, int]) -> int:
    """Return an expression's value. `//` and `%` round down, as they do in Python.

    `values` has a number for each of `variables_in(expression)`. A zero divisor, or a number past
    the limit at any step, raises `ExpressionError`.
    """
    if isinstance(expression, Operation):
        operands = [evaluate(each, values) for each in expression.operands]
        if expression.name in ("//", "%") and operands[1] == 0:
            raise ExpressionError("it divides by zero" + _when(expression.operands[1], values))
        result = _OPERATIONS[expression.name](*operands)
    else:
        result = values[expression] if isinstance(expression, str) else expression
    if abs(result) > 2**limits.EXPRESSION_BITS:
        problem = f"a number in it is past the limit of 2^{limits.EXPRESSION_BITS}"
        raise ExpressionError(problem + _when(expression, values))
    return result


def _when(expression: Expression, values: Mapping[str, int]) -> str:
    settings = " and ".join(f"{name} is {values[name]}" for name in variables_in(expression))
    return f" when {settings}" if settings else ""


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list(_TOKEN.finditer(text))
        self.position = 0

    def whole(self) -> Expression:
        expression = self.chain(depth=0)
        self.expect("")
        return expression

    def peek(self) -> str:
        """Return the next token, which is empty at the end of the text."""
        return self.tokens[self.position][0] if self.position < len(self.tokens) else ""

    def skip(self, token: str) -> bool:
        """Move past `token` if it comes next, and return whether it did."""
        found = self.peek() == token
        self.position += found
        return found

    def expect(self, token: str) -> None:
        if self.skip(token):
            return
        if self.peek() == "/":
            raise ExpressionError("write // to divide, since the result is a whole number")
        raise self.unexpected(f"an operator or {token!r}" if token else "one of + - * // %")

    def unexpected(self, wanted: str) -> ExpressionError:
        found = repr(self.peek()) if self.peek() else "the end"
        return ExpressionError(f"expected {wanted}, found {found}")

    def chain(self, depth: int, precedence: int = 0) -> Expression:
        """Read operands that are joined by operators of this precedence or a higher one."""
        if precedence == len(_OPERATORS_BY_PRECEDENCE):
            if self.skip("-"):
                return Operation("-", (0, self.operand(depth)))
            return self.operand(depth)
        left = self.chain(depth, precedence + 1)
        while (name := self.peek()) in _OPERATORS_BY_PRECEDENCE[precedence]:
            start, end = self.tokens[self.position].span()
            if (self.text[start - 1] + self.text[end : end + 1]).strip():
                raise ExpressionError(f"the operator {name} needs a space on each side")
            self.position += 1
            left = Operation(name, (left, self.chain(depth, precedence + 1)))
        return left

    def operand(self, depth: int) -> Expression:
        token = self.peek()
        if depth > limits.EXPRESSION_NESTING:
            limit = f"the limit of {limits.EXPRESSION_NESTING} levels"
            raise ExpressionError(f"its parentheses nest deeper than {limit}")
        if self.skip("("):
            inner = self.chain(depth + 1)
            self.expect(")")
            return inner
        if self.skip("min") or self.skip("max"):
            return Operation(token, self.arguments(token, depth + 1))
        is_number = token.isascii() and token.isdigit()
        if not is_number and not VARIABLE.fullmatch(token):
            raise self.unexpected("a whole number, a variable, '(', min or max")
        self.position += 1
        return int(token) if is_number else token

    def arguments(self, function: str, depth: int) -> tuple[Expression, ...]:
        if not self.skip("("):
            raise self.unexpected(f"'(' after {function}")
        arguments = [self.chain(depth)]
        if not self.peek():  # YAML has taken the comma for the end of the item
            raise ExpressionError(f"{function}( is not closed: {_NEEDS_QUOTES}")
        while self.skip(","):
            arguments.append(self.chain(depth))
        self.expect(")")
        if len(arguments) < 2:
            raise ExpressionError(f"{function} needs two or more arguments")
        return tuple(arguments)
