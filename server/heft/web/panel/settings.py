"""A world's settings."""

from flask import Blueprint, Response, render_template, request

from heft.errors import Refused
from heft.web.panel import forms
from heft.web.panel.frame import services

pages = Blueprint("settings", __name__)


@pages.get("/w/<world_id>/settings")
def show(world_id: str) -> str:
    with services().referee.reading(world_id) as world:
        settings, examples = world.settings, world.game.examples
    return render_template("settings/page.html", settings=settings, example=examples)


@pages.post("/w/<world_id>/settings")
def change(world_id: str) -> Response:
    """Takes any part of the settings, from a form or as JSON."""
    values = request.get_json() if request.is_json else {"chosen": True, **forms.values()}
    if not isinstance(values, dict):
        raise Refused("Settings come as an object of names and values.")
    services().referee.configure(world_id, values)
    return forms.confirmation("Saved. It applies from the next attack.")
