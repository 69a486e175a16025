"""Quotes the words of a command that a user is to paste into a shell."""

import re
import shlex
import sys


def quote(word: str, always: bool = False) -> str:
    if sys.platform == "win32":
        # cmd.exe takes single quotes for part of the word. PowerShell reads double ones too.
        is_plain = re.fullmatch(r"[\w=:./\\-]+", word, re.ASCII)
        return word if is_plain and not always else f'"{word}"'
    quoted = shlex.quote(word)
    return f"'{word}'" if always and quoted == word else quoted
