"""The `heft` command."""

import click

from heft.script.commands import odds, resolve


@click.group(commands=[resolve, odds])
def main() -> None:
    """Heft plays three house rules for Foundry VTT."""
