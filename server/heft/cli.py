"""The `heft` command."""

import logging
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread

import click
from platformdirs import user_data_path

from heft import __version__
from heft.ledger import LedgerError
from heft.script.commands import odds, resolve

# HEFT on a telephone's keys, and below the range that systems hand out to clients.
DEFAULT_PORT = 4338
FIRST_STEP = (
    "Next: follow the checklist in the panel to connect Foundry, or try the practice table."
)
NEXT_STEP = "Next: open your world in Foundry as the GM. It connects by itself."


@click.group(commands=[resolve, odds], invoke_without_command=True)
@click.version_option(__version__, prog_name="Heft")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True)
@click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: user_data_path("Heft", appauthor=False),
    show_default="your user data folder",
    help="Where Heft keeps its ledger and backups.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the panel.")
@click.pass_context
def main(context: click.Context, port: int, data_dir: Path, no_browser: bool) -> None:
    """Heft plays three house rules for Foundry VTT. With no command, it starts."""
    if context.invoked_subcommand:
        return
    # Imported here, so that the other commands do not wait for Flask.
    from heft.web.server import CannotListen, serve

    def on_ready(address: str, paired: bool) -> None:
        click.echo(f"Heft is running. Its panel is at {address}")
        click.echo(NEXT_STEP if paired else FIRST_STEP)
        click.echo("Leave this window open while you play. Ctrl-C stops Heft.")
        if not no_browser:
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    logging.basicConfig(format="%(message)s")
    try:
        with suppress(KeyboardInterrupt):
            serve(data_dir, port, on_ready)
    except (LedgerError, CannotListen) as error:
        raise click.ClickException(str(error)) from error
    click.echo("Heft has stopped. Everything is saved.")
