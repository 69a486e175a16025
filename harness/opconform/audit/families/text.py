"""Bugs of the ops on strings."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from opconform.audit.fault import fault, given, right_result
from opconform_reference.core.call import Call


def _reading(call: Call, change: Callable[[str], str]) -> Any:
    """Return the result for inputs in which each string is changed."""
    if call.dtype != "string":
        return None
    changed = np.vectorize(change, otypes=[object])
    return right_result(call, *(np.asarray(changed(x), object) for x in call.inputs))


@fault("ends a string at its first NUL", "StringConcat", "RegexFullMatch", "Equal")
def c_strings(call: Call) -> Any:
    return _reading(call, lambda text: text.partition("\0")[0])


@fault(
    "keeps 15 characters of a string", "StringConcat", "StringSplit", "StringNormalizer", "Equal"
)
def short_buffer(call: Call) -> Any:
    return _reading(call, lambda text: text[:15])


@fault(
    "takes each byte for a character",
    "StringConcat",
    "StringSplit",
    "StringNormalizer",
    "RegexFullMatch",
)
def latin_1(call: Call) -> Any:
    return _reading(call, lambda text: text.encode().decode("latin-1"))


@fault("ignores the case of letters", "Equal", "RegexFullMatch", "TfIdfVectorizer")
def caseless(call: Call) -> Any:
    return _reading(call, str.lower)


@fault("splits at the first character of its delimiter", "StringSplit")
def one_character(call: Call) -> Any:
    return right_result(call, delimiter=call.attrs["delimiter"][:1])


@fault("takes a space as its delimiter for any run of them", "StringSplit")
def merges_spaces(call: Call) -> Any:
    return right_result(call, delimiter=None) if call.attrs["delimiter"] == " " else None


@fault("knows no whitespace but the space", "StringSplit")
def only_spaces(call: Call) -> Any:
    return _reading(call, lambda text: re.sub(r"[\t\n\r]", "?", text))


@fault("takes `maxsplit` for the number of parts", "StringSplit")
def parts_for_splits(call: Call) -> Any:
    return right_result(call, maxsplit=max(call.attrs["maxsplit"] - 1, 0))


@fault("takes a `maxsplit` of 0 for no limit", "StringSplit")
def zero_is_no_limit(call: Call) -> Any:
    return right_result(call, maxsplit=call.attrs["maxsplit"] or None)


@fault("changes the case before it looks for stop words", "StringNormalizer")
def changes_first(call: Call) -> Any:
    return right_result(call, right_result(call, stopwords=None)[0])


@fault("gives no string at all if every word is dropped", "StringNormalizer")
def nothing_left(call: Call) -> Any:
    [y] = right_result(call)
    return y[..., :0] if y.size == 1 and not y.item() and given(call).size > 1 else None


@fault("matches at the start alone", "RegexFullMatch")
def prefix_match(call: Call) -> Any:
    return right_result(call, pattern=f"(?:{call.attrs['pattern']})(?s:.*)")


@fault(r"counts digits of any script as \d", "RegexFullMatch")
def unicode_digits(call: Call) -> Any:
    return _reading(call, lambda text: "".join("0" if c.isdigit() else c for c in text))


@fault("skips exactly `max_skip_count` items, and never fewer", "TfIdfVectorizer")
def one_skip(call: Call) -> Any:
    most = call.attrs["max_skip_count"]
    return right_result(call)[0] - right_result(call, max_skip_count=most - 1)[0]


@fault("takes the weights in the order of its output", "TfIdfVectorizer")
def weights_by_index(call: Call) -> Any:
    weights = call.attrs["weights"]
    return right_result(call, weights=tuple(weights[n] for n in call.attrs["ngram_indexes"]))


@fault("lets an n-gram run on into the next row", "TfIdfVectorizer")
def across_rows(call: Call) -> Any:
    x = given(call)
    return right_result(call, np.hstack([x, np.roll(x, -1, 0)[:, :1]]))
