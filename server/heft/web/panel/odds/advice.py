"""The pages about one creature: whether to commit, and its weapon under each critical rule."""

from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from flask import render_template, request

from heft import labels
from heft.games.d20.matchups import Contender, Routine
from heft.odds.charts import damage_bands, damage_by_ac
from heft.odds.faces import as_rolled
from heft.odds.plan import SHARES
from heft.odds.routine import TooLarge
from heft.rules import thrown_weight
from heft.web.panel.odds import plot
from heft.web.panel.odds.roster import read_roster

NOBODY = "nobody"
AC_SPAN = 25

_Option = TypeVar("_Option")


class Armed(NamedTuple):
    """A creature, with the attacks that it makes."""

    side: Contender
    attacks: Routine


class _Picker:
    """Reads the page's choices from its address.

    `gone`: one of them has left the roster. `taken` is the attacker, which can be nothing else.
    """

    gone = False
    taken: str | None = None

    def pick(self, name: str, options: dict[str, _Option], default: str | None = None) -> str:
        asked = request.args.get(name)
        if asked in options:
            return asked
        self.gone |= asked not in (None, self.taken)
        return default or next(iter(options))


def _sides(world_id: str) -> list[Contender]:
    roster = read_roster(world_id, Contender.of)
    return [*roster.others, *roster.party]


def _figures(attacker: Armed, target: Contender, enemy: Contender | None) -> dict[str, Any]:
    side, attacks = attacker
    strikes_back = enemy.striking(side) if enemy else None
    advice = side.advice(attacks, target, strikes_back)
    charted = dict(zip(map(str, SHARES), advice.by_share, strict=True)).get(
        request.args.get("share", ""), advice.best
    )
    to_drop = target.damage_to_drop or None
    bands = damage_bands(charted.odds.distribution, to_drop)
    rules, body = side.fighter.rules, side.fighter.attacker()
    reasons = [
        thrown_weight.why_ignored(rules, body, as_rolled(replace(attack, commit=100), 1), False)
        for attack in attacks
    ]
    offered = () if all(reasons) else (thrown_weight.stakes(rules, body, s) for s in (50, 100))
    return {
        "advice": advice,
        "strikes_back": strikes_back,
        "stakes": [stakes for stakes in offered if stakes],
        "barred": reasons[0] and labels.IGNORED[reasons[0]],
        "charted": charted,
        "bands": bands,
        "plot": plot.bars(bands, to_drop),
        "to_drop": to_drop,
    }


def advice_page(world_id: str) -> str:
    sides = _sides(world_id)
    routines = {
        f"{number} {side.creature.uuid}": Armed(side, attacks)
        for side in sides
        for number, attacks in enumerate(side.routines)
    }
    if not routines:
        return render_template("odds/advice.html", routines={})

    picker = _Picker()
    chosen = {"attacker": picker.pick("attacker", routines)}
    attacker = routines[chosen["attacker"]]
    picker.taken = attacker.side.creature.uuid
    others = {side.creature.uuid: side for side in sides if side is not attacker.side}
    targets = {uuid: side for uuid, side in others.items() if not side.fighter.sheet.unmodelled}
    if not targets:
        return render_template("odds/advice.html", routines={})
    enemies = {"target": None, NOBODY: None} | {u: s for u, s in others.items() if s.routines}
    foes = (u for u, s in targets.items() if s.creature.player != attacker.side.creature.player)
    chosen["target"] = picker.pick("target", targets, next(foes, None))
    chosen["enemy"] = picker.pick("enemy", enemies)
    target = targets[chosen["target"]]
    enemy = target if chosen["enemy"] == "target" else enemies[chosen["enemy"]]
    try:
        figures = _figures(attacker, target, enemy)
    except TooLarge as error:
        figures = {"advice": None, "why": str(error)}
    return render_template(
        "odds/advice.html",
        routines=routines,
        targets=targets,
        enemies=enemies,
        chosen=chosen,
        gone=picker.gone,
        attacker=attacker,
        target=target,
        enemy=enemy,
        **figures,
    )


def criticals_page(world_id: str) -> str:
    weapons = {
        f"{number} {side.creature.uuid}": Armed(side, (attack,))
        for side in _sides(world_id)
        for number, attack in enumerate(side.weapons)
    }
    if not weapons:
        return render_template("odds/criticals.html", weapons={})
    picker = _Picker()
    chosen = picker.pick("weapon", weapons)
    side, (attack,) = weapons[chosen]
    lowest = max(10, attack.to_hit // 5 * 5)
    acs = range(lowest, lowest + AC_SPAN + 1)
    try:
        series = damage_by_ac(side.fighter.rules, side.fighter.attacker(), attack, acs)
        figures: dict[str, Any] = {
            "series": series,
            "plot": plot.lines(series, "Target’s AC", "Mean damage"),
        }
    except TooLarge as error:
        figures = {"series": (), "why": str(error)}
    return render_template(
        "odds/criticals.html",
        weapons=weapons,
        chosen=chosen,
        gone=picker.gone,
        side=side,
        attack=attack,
        **figures,
    )
