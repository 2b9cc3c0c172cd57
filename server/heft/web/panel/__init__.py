"""The GM's panel."""

from flask import Flask

from heft.web.services import Services


def register(app: Flask, services: Services) -> None:
    @app.get("/setup")
    def setup() -> str:
        return f'<code id="pairing-code">{services.pairings.code}</code>'
