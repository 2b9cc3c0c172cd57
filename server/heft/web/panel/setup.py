"""The first-run checklist. Each step is ticked by what Heft has seen happen."""

from io import BytesIO
from pathlib import Path

from flask import Blueprint, Response, current_app, render_template, request, send_file

from heft import __version__, install
from heft.games.registry import GAMES
from heft.web.panel import forms, frame
from heft.web.panel.frame import services

# Where the module was last installed, if the GM had to name the folder.
FOLDER = "HEFT_FOUNDRY_FOLDER"

pages = Blueprint("setup", __name__)


@pages.get("/setup")
def checklist() -> str:
    # Before any world is paired, the checklist shows the first game's rules.
    shared, settings, game = services(), None, next(iter(GAMES.values()))
    if playing := frame.in_play(frame.worlds()):
        with shared.referee.reading(playing.id) as world:
            settings, game = world.settings, world.game
    folder = current_app.config.get(FOLDER) or install.find_foundry_data()
    return render_template(
        "setup/page.html",
        folder=folder,
        installed=install.installed_version(folder) if folder else None,
        version=__version__,
        refused=shared.last_refused,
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
    current_app.config[FOLDER] = installed.path.parents[1]
    return forms.confirmation("The module is installed. Restart Foundry.")


@pages.get("/setup/heft.zip")
def module_zip() -> Response:
    return send_file(BytesIO(install.package_zip()), "application/zip", True, install.ZIP_NAME)
