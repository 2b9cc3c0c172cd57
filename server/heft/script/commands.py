"""The commands `heft resolve` and `heft odds`."""

import json
import sys
from collections.abc import Callable
from io import BufferedReader
from typing import Any

import click

from heft.script.lines import BadRequest, numbered_lines, read_object
from heft.script.odds import answer as odds_answer
from heft.script.resolve import JsonObject
from heft.script.resolve import answer as resolve_answer
from heft.script.table import table

_requests = click.argument("file", type=click.File("rb"), default="-")


@click.command()
@_requests
def resolve(file: BufferedReader) -> None:
    """Resolve attacks from a script, with no server.

    Reads one JSON request a line from FILE or standard input, and prints one JSON answer a line.
    A bad line is answered with an error, later lines still run, and the exit status is 1.

    \b
    {"game": "d20", "target": {"ac": 15}, "attacks": [{"natural": 13, "total": 17, "dice": "1d8"}]}
    {"game": "harn", "attacker": {"strength": 17}, "strike": {"d6": 2}}
    """
    _answer_each(file, resolve_answer, _print_json)


@click.command()
@_requests
@click.option("--json", "as_json", is_flag=True, help="Print one JSON answer a line.")
def odds(file: BufferedReader, as_json: bool) -> None:
    """Show the exact odds of attacks.

    Reads the requests of `heft resolve` from FILE or standard input, with "to_hit" in place of
    "natural" and "total", and the target's "hp" if you want the chance to drop it.

    \b
    {"game": "d20", "target": {"ac": 15, "hp": 9}, "attacks": [{"to_hit": 4, "dice": "1d8"}]}
    """
    _answer_each(file, odds_answer, _print_json if as_json else _print_table)


def _answer_each(
    file: BufferedReader,
    answer: Callable[[dict[str, Any]], JsonObject],
    show: Callable[[JsonObject], None],
) -> None:
    number, failed = 0, False
    for number, line in numbered_lines(file):
        try:
            show(answer(read_object(line)))
        except BadRequest as error:
            failed = True
            show({"error": f"line {number}: {error}"})
    if not number:
        click.echo("There are no requests in the input.", err=True)
    if failed:
        sys.exit(1)


def _print_json(answer: JsonObject) -> None:
    click.echo(json.dumps(answer))


def _print_table(answer: JsonObject) -> None:
    # A pipe on Windows has a narrow code page, and a creature's name may be in any script.
    encoding = sys.stdout.encoding
    click.echo(table(answer).encode(encoding, "replace").decode(encoding))
