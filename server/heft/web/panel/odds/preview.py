"""The balance preview's page: the GM's creatures against the party, and a change to try."""

import time
from collections import Counter
from dataclasses import asdict, replace

from flask import render_template, request
from pydantic import ValidationError

from heft.complaints import as_sentence
from heft.errors import Refused
from heft.games.d20.fighters import D20Fighter
from heft.games.d20.matchups import routines_of, stored_answers
from heft.games.d20.settings import D20Settings
from heft.odds.opponent import Opponent
from heft.odds.preview import Character, Monster, Preview, preview
from heft.referee.stored import validate
from heft.rules.health import Health
from heft.web.panel import forms
from heft.web.panel.frame import services
from heft.web.panel.odds.roster import read_roster

PROPOSABLE = ("crit", "multiply_bonuses", "max_bonus", "once_per_turn")
FIRST_ROWS = 30
MAX_PAIRINGS = 600


def _proposal(present: D20Settings) -> D20Settings:
    asked = {name: value for name, value in forms.values().items() if name in PROPOSABLE}
    if not asked:
        return present
    # A field left blank is not in the address.
    try:
        return validate(D20Settings, asdict(present) | {"max_bonus": None} | asked)
    except ValidationError as error:
        raise Refused(as_sentence(error)) from error


def _creatures(fighters: list[D20Fighter]) -> Counter[Monster]:
    """Copies of one actor that fight alike count as one, by the first one's name."""
    named: dict[tuple[str, Monster], Monster] = {}
    copies: Counter[Monster] = Counter()
    for fighter in fighters:
        first, *others = routines_of(fighter)
        attacker, entry = replace(fighter.attacker(), grappling=False), fighter.entry
        switches = entry.base_damage, entry.thrown_weight
        answers, counts_as = stored_answers(fighter), fighter.sheet.counts_as
        kind = Monster("", attacker, first, tuple(others), *switches, answers, counts_as)
        key = fighter.creature.actor, kind
        copies[named.setdefault(key, replace(kind, name=fighter.creature.name))] += 1
    return copies


def _rested(fighter: D20Fighter, foes: set[frozenset[str]]) -> Character:
    """The character as a fight would find it: standing, with no penalty and no passing mark.

    `foes` has what each kind of its attackers counts as.
    """
    fighter = replace(fighter, entry=fighter.entry.model_copy(update={"marked_miss_chance": None}))
    target = replace(fighter.target(), penalty=0, prone=False, images=0)
    opponent = Opponent(target, Health(fighter.sheet.max_hp), stored_answers(fighter))
    guarded = {
        kinds: replace(fighter.guarded(target, "", kinds), total_defence=0) for kinds in foes
    }
    return Character(fighter.creature.name, opponent, fighter.sheet.max_hp, guarded)


def _yield_to_live_attacks() -> None:
    """Lets other threads run, and waits for any open transaction to end. A live attack would
    otherwise compete with this computation for the GIL after every query."""
    time.sleep(0)
    with services().referee.ledger.lock:
        pass


def page(world_id: str) -> str:
    roster = read_roster(world_id, D20Fighter.of)
    present, fault = roster.settings, ""
    try:
        proposed = _proposal(present)
    except Refused as error:
        proposed, fault = present, forms.in_words(error)

    armed = [fighter for fighter in roster.others if fighter.sheet.routines]
    copies = _creatures(armed)
    foes = {creature.counts_as for creature in copies}
    party = [
        _rested(f, foes) for f in roster.party if f.sheet.max_hp > 0 and not f.sheet.unmodelled
    ]
    creatures = list(copies)[: MAX_PAIRINGS // max(1, len(party))]
    found = Preview((), ())
    if armed:
        now, then = (s.rules(armed[0].rules.edition) for s in (present, proposed))
        found = preview(now, then, creatures, party, _yield_to_live_attacks)
    left_out = {
        "no weapon that Heft can read": [
            fighter.creature.name for fighter in roster.others if not fighter.sheet.routines
        ],
        "no hit points": [f.creature.name for f in roster.party if f.sheet.max_hp <= 0],
        "rules that Heft does not model": [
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
