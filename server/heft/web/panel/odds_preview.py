"""The balance preview's page: the GM's creatures against the party, and a change to try."""

import time
from collections import Counter
from dataclasses import replace

from flask import render_template, request
from pydantic import ValidationError

from heft.complaints import as_sentence
from heft.odds.preview import Character, Creature, Preview, preview
from heft.referee.d20.fighters import Fighter, d20_rules
from heft.referee.errors import Refused
from heft.referee.settings import RosterEntry, Settings
from heft.web.panel import forms, odds_roster
from heft.web.panel.frame import services

PROPOSABLE = ("crit", "multiply_bonuses", "max_bonus", "once_per_turn")
FIRST_ROWS = 30
MAX_PAIRINGS = 600


def _proposal(present: Settings) -> Settings:
    asked = {name: value for name, value in forms.values().items() if name in PROPOSABLE}
    if not asked:
        return present
    # A field left blank is not in the address.
    try:
        return Settings.model_validate(present.model_dump() | {"max_bonus": None} | asked)
    except ValidationError as error:
        raise Refused(as_sentence(error)) from error


def _creatures(fighters: list[Fighter]) -> Counter[Creature]:
    """Copies of one actor that fight alike count as one, by the first one's name."""
    named: dict[tuple[str, Creature], Creature] = {}
    copies: Counter[Creature] = Counter()
    for fighter in fighters:
        first, *others = (routine.attacks for routine in fighter.sheet.routines)
        attacker, entry = replace(fighter.attacker(), grappling=False), fighter.entry
        kind = Creature("", attacker, first, tuple(others), entry.base_damage, entry.thrown_weight)
        key = fighter.creature.actor, kind
        copies[named.setdefault(key, replace(kind, name=fighter.creature.name))] += 1
    return copies


def _rested(fighter: Fighter) -> Character:
    target = replace(fighter.target(), penalty=0, prone=False, images=0)
    return Character(fighter.creature.name, target, fighter.sheet.max_hp)


def _give_way() -> None:
    """Hands the interpreter to any thread that waits, and sits out a live attack's transaction,
    which would otherwise have to win the interpreter back after every query."""
    time.sleep(0)
    with services().referee.ledger.lock:
        pass


def page(world_id: str) -> str:
    roster = odds_roster.read(world_id, Fighter.of)
    present, fault = roster.settings, ""
    try:
        proposed = _proposal(present)
    except Refused as error:
        proposed, fault = present, forms.in_words(error)

    armed = [fighter for fighter in roster.others if fighter.sheet.routines]
    copies = _creatures(armed)
    party = [_rested(f) for f in roster.party if f.sheet.max_hp > 0 and not f.sheet.unmodelled]
    creatures = list(copies)[: MAX_PAIRINGS // max(1, len(party))]
    found = Preview((), ())
    if armed:
        now, then = (
            d20_rules(s, armed[0].rules.edition, RosterEntry()) for s in (present, proposed)
        )
        found = preview(now, then, creatures, party, _give_way)
    left_out = {
        "no weapon that Heft can read": [
            fighter.creature.name for fighter in roster.others if not fighter.sheet.routines
        ],
        "no hit points": [f.creature.name for f in roster.party if f.sheet.max_hp <= 0],
        "defences that Heft does not model": [
            fighter.creature.name for fighter in roster.party if fighter.sheet.unmodelled
        ],
        "too many dice for exact odds": [creature.name for creature in found.too_large],
        f"past the first {MAX_PAIRINGS} pairings": [c.name for c in list(copies)[len(creatures) :]],
        "a sheet that Heft cannot read": roster.unread,
    }
    return render_template(
        "odds/preview.html",
        present=present,
        proposed=proposed,
        fault=fault,
        rows=found.rows,
        first_rows=FIRST_ROWS,
        all_rows="all" in request.args,
        copies=copies,
        has_party=bool(party),
        left_out=left_out,
    )
