"""The first-run checklist. Each step is ticked by what Heft has seen happen."""

from contextlib import suppress
from io import BytesIO
from pathlib import Path

from flask import Blueprint, Response, render_template, request, send_file

from heft import __version__, install, package
from heft.games.registry import GAMES
from heft.web import versions
from heft.web.handshake import Mismatch
from heft.web.panel import forms, frame
from heft.web.panel.frame import services

# Beside the ledger: where the module was last installed.
FOLDER_FILE = "foundry-folder.txt"

pages = Blueprint("setup", __name__)


def _folder_file() -> Path:
    return services().referee.ledger.path.with_name(FOLDER_FILE)


def _foundry_folder() -> Path | None:
    with suppress(OSError, ValueError):
        if remembered := _folder_file().read_text("utf-8").strip():
            return Path(remembered)
    return install.find_foundry_data()


def _what_to_update() -> str | None:
    """Advice for the GM, if a Foundry tab runs another version, wherever it is hosted."""
    shared = services()
    if (refused := shared.present_refusal) and refused.code == Mismatch.code:
        return refused.message
    running = (one.hello.module_version for one in shared.referee.connections.all())
    return next(filter(None, map(versions.what_to_update, running)), None)


@pages.get("/setup")
def checklist() -> str:
    # Before any world is paired, the checklist shows the first game's rules.
    shared, settings, game = services(), None, next(iter(GAMES.values()))
    if playing := frame.in_play(frame.worlds()):
        with shared.referee.reading(playing.id) as world:
            settings, game = world.settings, world.game
    folder = _foundry_folder()
    installed = install.installed_version(folder) if folder else None
    newer = installed is not None and install.is_newer(installed)
    return render_template(
        "setup/page.html",
        folder=folder,
        installed=installed,
        newer=newer,
        outdated=installed is not None and not newer and not install.is_current(folder),
        mismatch=versions.UPDATE_THE_PROGRAM if newer else _what_to_update(),
        version=__version__,
        has_called=shared.last_refused is not None,
        refused=shared.present_refusal,
        paired=bool(shared.pairings.all()),
        code=shared.pairings.code,
        settings=settings,
        game=game.id,
        example=game.examples,
    )


@pages.post("/setup/module")
def install_module() -> Response:
    typed = request.form.get("folder", "").strip()
    if "\0" in typed:
        raise install.InstallError("That is not the name of a folder.")
    installed = install.install_module(Path(typed) if typed else None)
    # The module is installed all the same.
    with suppress(OSError, ValueError):
        _folder_file().write_text(str(installed.path.parents[1]), "utf-8")
    if installed.replaced is None:
        done = "installed"
    else:
        done = f"back at {__version__}" if install.is_newer(installed.replaced) else "updated"
    return forms.confirmation(f"The module is {done}. Restart Foundry.")


@pages.get("/setup/heft.zip")
def module_zip() -> Response:
    archive = BytesIO(package.zipped(install.module_files()))
    return send_file(archive, "application/zip", as_attachment=True, download_name=package.ZIP_NAME)
