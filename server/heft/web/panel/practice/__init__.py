"""The practice table's pages: the table itself, a creature's form, and the licence."""

from flask import (
    Blueprint,
    abort,
    current_app,
    jsonify,
    redirect,
    render_template,
    request,
    send_file,
    url_for,
)
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from heft.install import shipped_files
from heft.practice.encounter import new_id
from heft.practice.table import AnyTable, UnreadableTable
from heft.practice.tables import NAMES, WORLDS, PracticeTables
from heft.referee.record import AnyRecord
from heft.web.panel import feed, forms
from heft.web.panel.frame import worlds
from heft.web.panel.practice.table_forms import TableForms

pages = Blueprint("practice", __name__)


@pages.record_once
def _create_tables(state: BlueprintSetupState) -> None:
    state.app.extensions["practice"] = PracticeTables(state.app.extensions["heft"].referee)


@pages.errorhandler(forms.FormError)
def _mark_the_fields(error: forms.FormError) -> ResponseReturnValue:
    return jsonify(error.fields), 422


def _table(world_id: str) -> AnyTable:
    if world_id not in WORLDS:
        abort(404)
    tables: PracticeTables = current_app.extensions["practice"]
    return tables[world_id]


def _players_card(world_id: str, record: AnyRecord) -> Markup:
    """The card that the players would get, which is empty while the attack is held."""
    game = _table(world_id).system.game
    return Markup(game.players_card(record) if record.state.shown else "")


def _back_to(world_id: str) -> ResponseReturnValue:
    return "", 204, {"HX-Redirect": url_for(".table", world_id=world_id)}


@pages.get("/practice")
def last_played() -> ResponseReturnValue:
    played = (world.id for world in worlds() if world.practice)
    return redirect(url_for(".table", world_id=next(played, next(iter(WORLDS)))))


@pages.get("/practice/licence")
def licence() -> str:
    text = (shipped_files() / "OGL.txt").read_text("utf-8")
    return render_template("practice/licence.html", text=text)


@pages.get("/practice/card.css")
def card_styles() -> ResponseReturnValue:
    return send_file(shipped_files() / "module" / "styles" / "card.css", "text/css")


@pages.get("/w/<world_id>/table")
def table(world_id: str) -> str:
    at = _table(world_id)
    games = {world: NAMES[system] for world, system in WORLDS.items()}
    try:
        encounter = at.encounter()
    except UnreadableTable as error:
        return render_template("practice/unreadable.html", games=games, why=str(error))
    attacks = feed.read(world_id)
    latest = attacks.entries[0].record if attacks.entries else None
    return render_template(
        "practice/table.html",
        games=games,
        encounter=encounter,
        attack_form=TableForms(at).attack_form(encounter, request.args),
        key=new_id(),
        feed=attacks,
        latest=_players_card(world_id, latest) if latest else None,
    )


@pages.post("/w/<world_id>/table/roll")
def roll(world_id: str) -> ResponseReturnValue:
    TableForms(_table(world_id)).roll(request.form)
    return forms.DONE


@pages.post("/w/<world_id>/table/<any(next, back):way>")
def step(world_id: str, way: str) -> ResponseReturnValue:
    _table(world_id).step(1 if way == "next" else -1)
    return forms.DONE


@pages.post("/w/<world_id>/table/reset")
def reset(world_id: str) -> ResponseReturnValue:
    _table(world_id).reset()
    return _back_to(world_id)


@pages.get("/w/<world_id>/table/creatures")
@pages.get("/w/<world_id>/table/creatures/<figure_id>")
def creature(world_id: str, figure_id: str | None = None) -> str:
    at = TableForms(_table(world_id))
    encounter = at.table.encounter()
    figure = encounter.get(figure_id) if figure_id else None
    form = at.creature_fields(figure)
    picked = None
    if at.game.published and not figure:
        picked = at.game.published(request.args.get("published", ""))
        form |= picked.fields
    return render_template(
        "practice/creature.html",
        table=at.table,
        figure=figure,
        form=form,
        choices=at.game.choices,
        picked=picked,
    )


@pages.post("/w/<world_id>/table/creatures")
@pages.post("/w/<world_id>/table/creatures/<figure_id>")
def save(world_id: str, figure_id: str | None = None) -> ResponseReturnValue:
    TableForms(_table(world_id)).save_creature(figure_id, request.form)
    return _back_to(world_id)


@pages.post("/w/<world_id>/table/creatures/<figure_id>/remove")
def remove(world_id: str, figure_id: str) -> ResponseReturnValue:
    _table(world_id).remove(figure_id)
    return _back_to(world_id)


@pages.post("/w/<world_id>/table/creatures/<figure_id>/stand")
def stand_up(world_id: str, figure_id: str) -> ResponseReturnValue:
    _table(world_id).stand_up(figure_id)
    return forms.DONE


@pages.post("/w/<world_id>/table/creatures/<figure_id>/heal")
def heal(world_id: str, figure_id: str) -> ResponseReturnValue:
    _table(world_id).heal(figure_id)
    return forms.DONE
