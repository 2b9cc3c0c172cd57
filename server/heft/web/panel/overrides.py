"""The GM's rulings, from the feed's forms."""

from typing import Any

from flask import Blueprint, request
from pydantic import ValidationError

from heft.complaints import as_sentence
from heft.errors import Refused
from heft.protocol.messages import Change
from heft.referee import records
from heft.web.panel import forms
from heft.web.panel.frame import services

pages = Blueprint("overrides", __name__)


def _changed(world_id: str, change: Change) -> dict[str, Any]:
    """The fields that the GM has changed, of all those that the editor sends."""
    with services().referee.reading(world_id) as world:
        edit = records.load(world, change.key).edits.get(change.index)
    return {name: new for name, new in change.edit.items() if new != getattr(edit, name, None)}


@pages.post("/w/<world_id>/attacks/<key>")
def rule(world_id: str, key: str) -> tuple[str, int]:
    form = request.form
    try:
        change = Change.model_validate(
            {
                "key": key,
                "revision": form.get("revision"),
                "action": form.get("action", "edit"),
                "index": form.get("index", 0),
                "edit": forms.values(),
                "reason": form.get("reason", "").strip(),
            }
        )
    except ValidationError as error:
        raise Refused(as_sentence(error)) from error
    if change.action == "edit":
        edit = _changed(world_id, change)
        change = change.model_copy(update={"edit": edit, "action": "edit" if edit else "explain"})
    services().referee.rule(world_id, change)
    return forms.DONE


@pages.post("/w/<world_id>/attacks/<key>/add")
def add(world_id: str, key: str) -> tuple[str, int]:
    """Adds a step to a bonus on every roll. Steps add up in any order, so none is stale."""
    referee = services().referee
    with referee.transaction(world_id):
        with referee.reading(world_id) as world:
            revision = records.load(world, key).revision
        edit = {**forms.steps(), "every": True}
        referee.rule(world_id, Change(key=key, revision=revision, action="edit", edit=edit))
    return forms.DONE


@pages.post("/w/<world_id>/returned/<any(apply, dismiss):action>")
def decide_all_returned(world_id: str, action: str) -> tuple[str, int]:
    if passed_over := services().referee.rule_on_all(world_id, "returned", action):
        raise Refused(passed_over)
    return forms.DONE


@pages.post("/w/<world_id>/restored/<any(retry, dismiss):action>")
def decide_restore(world_id: str, action: str) -> tuple[str, int]:
    services().referee.decide_restore(world_id, retry=action == "retry")
    return forms.DONE
