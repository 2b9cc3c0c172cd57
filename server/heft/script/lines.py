"""Cuts a file into requests, one JSON object a line, however it was saved."""

import json
from collections import Counter
from collections.abc import Iterator
from io import BufferedReader, TextIOWrapper
from typing import Any

from heft.errors import HeftError

MAX_LINE = 100_000


class BadRequest(HeftError, ValueError):
    """A line that gets an error for its answer. The message starts with the field at fault."""


def numbered_lines(stream: BufferedReader) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, as soon as it arrives. One past the limit is cut short."""
    text = TextIOWrapper(stream, json.detect_encoding(stream.peek(4)), errors="replace")
    number = 0
    while line := text.readline(MAX_LINE + 1):
        number += 1
        tail = line
        while len(tail) > MAX_LINE and not tail.endswith("\n"):
            tail = text.readline(MAX_LINE + 1)
        line = line.removesuffix("\n")
        if len(line) <= MAX_LINE:
            # Files joined end to end have a byte-order mark at the start of each.
            line = line.lstrip("\ufeff").strip()
        if line:
            yield number, line


def read_object(line: str) -> dict[str, Any]:
    if len(line) > MAX_LINE:
        raise BadRequest(f"longer than the limit of {MAX_LINE:,} characters")
    if "\ufffd" in line:
        raise BadRequest("has bytes that are not UTF-8: save the file as UTF-8")
    try:
        value = json.loads(line, object_pairs_hook=_without_repeats)
    except BadRequest:
        raise
    except json.JSONDecodeError as error:
        raise BadRequest(
            f"not JSON at column {error.colno} ({error.msg}): write each request on one line"
        ) from None
    except (RecursionError, ValueError):
        raise BadRequest("nested too deeply, or has a number that is too long") from None
    if not isinstance(value, dict):
        raise BadRequest("not a JSON object: write each request on its own line, in braces")
    return value


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _count)] = Counter(name for name, _value in pairs).most_common(1)
        raise BadRequest(f"{name[:40]}: is given more than once")
    return fields
