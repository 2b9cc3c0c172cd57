"""The GM's panel. Each page is a blueprint."""

from flask import Blueprint, Flask
from jinja2 import ChoiceLoader, PackageLoader, StrictUndefined

from heft import cards
from heft.sheets.measures import show_weight
from heft.web.panel import (
    connection,
    errors,
    export,
    feed,
    fights,
    frame,
    live,
    odds,
    overrides,
    practice,
    roster,
    settings,
    setup,
)
from heft.web.services import Services

PAGES = [
    practice.pages,
    odds.pages,
    feed.pages,
    fights.pages,
    overrides.pages,
    export.pages,
    roster.pages,
    connection.pages,
    settings.pages,
    setup.pages,
]


def register(app: Flask, services: Services) -> None:
    app.extensions["heft"] = services
    app.jinja_options = {
        "loader": ChoiceLoader([PackageLoader(__name__), cards.TEMPLATES]),
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    app.jinja_env.filters.update(cards.FILTERS, when=frame.when, weight=show_weight)
    app.context_processor(frame.context)
    app.register_blueprint(Blueprint("panel", __name__, static_folder="static"), url_prefix="/")
    for pages in PAGES:
        app.register_blueprint(pages)
    errors.register(app)
    services.socketio.on_namespace(live.PanelSocket(services))
