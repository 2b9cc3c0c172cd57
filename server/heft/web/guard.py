"""Keeps other web pages out. Any page can try a loopback port, and the panel has no login."""

import secrets
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, abort, request

CSRF_HEADER = "X-CSRF-Token"
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline';"
        " base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def same_origin() -> bool:
    return request.headers.get("Origin") == f"http://{request.host}"


def only_for_loopback(app: WSGIApplication, port: int) -> WSGIApplication:
    """Refuses a foreign Host, which is how a rebound DNS name arrives. It goes round Socket.IO
    too, which Flask's own TRUSTED_HOSTS does not cover."""
    hosts = {f"127.0.0.1:{port}", f"localhost:{port}"}

    def guarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ.get("HTTP_HOST", "").lower() in hosts:
            return app(environ, start_response)
        start_response("400 Bad Request", [("Content-Type", "text/plain")])
        return [f"Heft answers only at http://127.0.0.1:{port}/".encode()]

    return guarded


def protect(app: Flask, csrf_token: str) -> None:
    @app.before_request
    def check_csrf() -> None:
        if request.method in ("GET", "HEAD"):
            return
        sent = request.headers.get(CSRF_HEADER, "").encode(errors="replace")
        foreign = "Origin" in request.headers and not same_origin()
        if foreign or not secrets.compare_digest(sent, csrf_token.encode()):
            abort(403, "This request did not come from Heft's panel. Reload the panel.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response
