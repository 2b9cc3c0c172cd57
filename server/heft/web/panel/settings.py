"""A world's settings."""

from flask import Blueprint, request

from heft.referee.errors import Refused
from heft.web.panel import forms
from heft.web.panel.frame import services

pages = Blueprint("settings", __name__)


@pages.post("/w/<world_id>/settings")
def change(world_id: str) -> tuple[str, int]:
    """Takes any part of the settings, from a form or as JSON."""
    values = request.get_json() if request.is_json else forms.values()
    if not isinstance(values, dict):
        raise Refused("Settings come as an object of names and values.")
    services().referee.configure(world_id, values)
    return forms.DONE
