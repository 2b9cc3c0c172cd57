"""The GM's panel."""

from flask import Flask, request

from heft.web.services import Services


def register(app: Flask, services: Services) -> None:
    @app.get("/setup")
    def setup() -> str:
        return f'<meta name="csrf-token" content="{services.csrf_token}"><code id="pairing-code">{services.pairings.code}</code>'

    @app.post("/w/<world>/settings")
    def settings(world: str) -> str:
        services.referee.configure(world, request.get_json())
        return ""
