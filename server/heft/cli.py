"""The `heft` command."""

import io
import logging
import sys
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread

import click
from platformdirs import user_data_path

from heft import DEFAULT_PORT, __version__, install, package, store_python
from heft.ledger import LedgerError
from heft.script.commands import odds, resolve

FIRST_STEP = (
    "Next: follow the checklist in the panel to connect Foundry, or try the practice table."
)
NEXT_STEP = "Next: open your world in Foundry as the GM. It connects by itself."
ENABLE = "In your world, open Game Settings, then Manage Modules, and tick Heft."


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
    # Redirected output on Windows has a narrow code page, and a path may be in any script.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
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
            serve(store_python.unhide(data_dir.expanduser()), port, on_ready)
    except (LedgerError, CannotListen) as error:
        raise click.ClickException(str(error)) from error
    click.echo("Heft has stopped. Everything is saved.")


@main.command()
@click.argument("folder", type=click.Path(path_type=Path), required=False)
def install_module(folder: Path | None) -> None:
    """Install or update Heft's module in Foundry.

    FOLDER is Foundry's user data folder, its Data or its Data/modules. Without one, Heft looks
    where Foundry keeps its data on this computer.
    """
    try:
        path, replaced = install.install_module(folder)
    except install.InstallError as error:
        raise click.ClickException(str(error)) from error
    if replaced is None:
        click.echo(f"Installed the Heft module {__version__} in {path}")
        click.echo(f"Next: restart Foundry. {ENABLE}")
        return
    if install.is_newer(replaced):
        click.echo(f"Took the Heft module back from {replaced} to {__version__} in {path}")
        click.echo("To play the newer version, download its program, and install from that.")
    else:
        click.echo(f"Updated the Heft module to {__version__} in {path}")
    click.echo("Next: restart Foundry, and open your world again.")


@main.command()
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    default="heft-module",
    show_default=True,
    help="The folder to write to, or a name that ends in .zip.",
)
@click.option("--url", metavar="BASE", help="The web folder where you will host the files.")
@click.option("--repository", metavar="URL", help="The GitHub repository that will release them.")
def package_module(out: Path, url: str | None, repository: str | None) -> None:
    """Write the module's zip, for a hosted Foundry or a release.

    With --url or --repository, also write a module.json that installs by manifest URL once both
    files are there.
    """
    if url is not None and repository is not None:
        raise click.UsageError("Give --url or --repository, not both.")
    archive, addresses = package.zip_path(out), None
    try:
        if url is not None:
            addresses = package.Addresses.in_folder(url, archive.name)
        if repository is not None:
            addresses = package.Addresses.of_release(repository, archive.name)
        written = package.write_package(archive, addresses)
    except install.InstallError as error:
        raise click.ClickException(str(error)) from error
    for path in written:
        click.echo(f"Wrote {path}")
    if addresses is None:
        click.echo("Next: unpack it into Data/modules/heft on Foundry's host, and restart Foundry.")
    else:
        click.echo(
            "Next: upload both files. On Foundry's Setup screen, choose Add-on Modules, then "
            f"Install Module, and give the manifest URL {addresses.manifest}"
        )
    click.echo(ENABLE)
