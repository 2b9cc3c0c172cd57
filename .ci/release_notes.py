"""Prints a release's notes: how to install it, and then its section of CHANGELOG.md."""

import re
from pathlib import Path

import click

from heft import __version__
from heft.errors import HeftError
from heft.package import RELEASE_TAG, Addresses

CHANGELOG = Path(__file__).resolve().parents[1] / "CHANGELOG.md"
INSTALLING = """\
### Installing

Heft has two parts, and a GM needs both. Players install nothing.

1. **The module.** On Foundry's Setup screen, choose Add-on Modules, then Install Module, and \
paste this manifest URL: `{manifest}`
2. **The program.** [Download it]({url}/archive/refs/tags/{tag}.zip), unpack it, and double-click \
`start-heft.cmd` (Windows) or `start-heft.command` (macOS). Its panel takes you through \
[the rest](docs/setup.md).

Of the files below, `heft.zip` and `module.json` are what Foundry fetches, and the wheel is the \
program for `pipx` or `uv tool`.
"""


def changes() -> str:
    """This version's section of the changelog, which must be the first."""
    section = re.search(r"(?ms)^## (.*?)$(.*?)(?=^## |\Z)", CHANGELOG.read_text("utf-8"))
    if not section or section[1].strip() != __version__ or not section[2].strip():
        raise click.ClickException(
            f"CHANGELOG.md must begin with a section “## {__version__}” that says what has changed."
        )
    return section[2].strip()


@click.command(help=__doc__)
@click.argument("tag")
@click.argument("repository")
def main(tag: str, repository: str) -> None:
    if tag != RELEASE_TAG:
        raise click.ClickException(
            f"The tag is {tag}, but this is Heft {__version__}, whose tag is {RELEASE_TAG}."
        )
    try:
        addresses = Addresses.of_release(repository)
    except HeftError as error:
        raise click.ClickException(str(error)) from error
    notes = f"{INSTALLING.format(tag=tag, **addresses._asdict())}\n{changes()}"
    # A link to a file of the project must lead to that file as it was released.
    click.echo(re.sub(r"\]\((?!https?:|#)", lambda _: f"]({addresses.url}/blob/{tag}/", notes))


if __name__ == "__main__":
    main()
