"""Says why a request was refused: as a page, or as one line for the form that sent it."""

import logging

from flask import Flask, Response, render_template, request
from werkzeug.exceptions import HTTPException

from heft.errors import FAULT, HeftError, NotFound, Stale
from heft.ledger import LedgerError
from heft.web.panel import forms

# The status of each kind of error. The most specific kind counts.
STATUS: dict[type[Exception], int] = {
    HeftError: 422,
    Stale: 409,
    NotFound: 404,
    LedgerError: 503,
}

log = logging.getLogger(__name__)


def _answer(message: str, status: int) -> Response:
    if request.method == "GET" and "HX-Request" not in request.headers:
        return Response(render_template("error.html", message=message), status)
    return Response(message, status, mimetype="text/plain")


def _explain(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        missing = error.code == 404
        message = "Heft has no such page." if missing else str(error.description)
        return _answer(message, error.code or 500)
    status = next((STATUS[kind] for kind in type(error).mro() if kind in STATUS), None)
    if status is None:
        log.error(FAULT, exc_info=error)
        return _answer(FAULT, 500)
    return _answer(forms.in_words(error), status)


def register(app: Flask) -> None:
    app.register_error_handler(Exception, _explain)
