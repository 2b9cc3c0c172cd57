"""The first-run checklist. Each step is ticked by what Heft has seen happen."""

from io import BytesIO
from pathlib import Path

from flask import Blueprint, Response, current_app, render_template, request, send_file

from heft import __version__, install
from heft.web.panel import examples, forms, frame
from heft.web.panel.frame import services

# Where the module was last installed, if the GM had to name the folder.
FOLDER = "HEFT_FOUNDRY_FOLDER"

pages = Blueprint("setup", __name__)


@pages.get("/setup")
def checklist() -> str:
    shared, settings = services(), None
    if playing := frame.in_play(frame.worlds()):
        with shared.referee.reading(playing.id) as world:
            settings = world.settings
    folder = current_app.config.get(FOLDER) or install.find_foundry_data()
    return render_template(
        "setup/page.html",
        folder=folder,
        installed=install.installed_version(folder) if folder else None,
        version=__version__,
        knock=shared.last_knock,
        paired=bool(shared.pairings.all()),
        code=shared.pairings.code,
        settings=settings,
        example=examples,
    )


@pages.post("/setup/module")
def install_module() -> Response:
    typed = request.form.get("folder", "").strip()
    if "\0" in typed:
        raise install.InstallError("That is not the name of a folder.")
    installed = install.install_module(Path(typed) if typed else None)
    current_app.config[FOLDER] = installed.path.parents[1]
    return forms.said("The module is installed. Restart Foundry.")


@pages.get("/setup/heft.zip")
def module_zip() -> Response:
    return send_file(BytesIO(install.package_zip()), "application/zip", True, install.ZIP_NAME)
