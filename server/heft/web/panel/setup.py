"""The first-run checklist. Each step is ticked by what Heft has seen happen."""

from contextlib import suppress
from io import BytesIO
from pathlib import Path

from flask import Blueprint, Response, render_template, request, send_file

from heft import __version__, install
from heft.games.registry import GAMES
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


def _runs_another_version() -> bool:
    """Whether a Foundry tab shows that its module is not this program's, wherever it is hosted."""
    shared = services()
    refused = shared.present_refusal
    versions = {one.hello.module_version for one in shared.referee.connections.all()}
    return bool(versions - {__version__}) or (refused is not None and refused.code == "version")


@pages.get("/setup")
def checklist() -> str:
    # Before any world is paired, the checklist shows the first game's rules.
    shared, settings, game = services(), None, next(iter(GAMES.values()))
    if playing := frame.in_play(frame.worlds()):
        with shared.referee.reading(playing.id) as world:
            settings, game = world.settings, world.game
    folder = _foundry_folder()
    installed = install.installed_version(folder) if folder else None
    return render_template(
        "setup/page.html",
        folder=folder,
        installed=installed,
        outdated=installed is not None and not install.is_current(folder),
        mismatch=_runs_another_version(),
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
    return forms.confirmation(
        f"The module is {'updated' if installed.updated else 'installed'}. Restart Foundry."
    )


@pages.get("/setup/heft.zip")
def module_zip() -> Response:
    return send_file(BytesIO(install.package_zip()), "application/zip", True, install.ZIP_NAME)
