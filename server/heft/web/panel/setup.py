"""The first-run checklist."""

from flask import Blueprint, render_template

from heft.web.panel.frame import services

pages = Blueprint("setup", __name__)


@pages.get("/setup")
def checklist() -> str:
    return render_template("setup/page.html", code=services().pairings.code)
