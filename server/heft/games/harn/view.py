"""A HârnMaster strike in words, for one reader. The chat card and the panel both show this."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import floor

from markupsafe import Markup

from heft.cards import figure, signed
from heft.cards.views import CardView, Named, Viewer, aside, html, strong
from heft.games.harn.controls import StrikeControls, controls_of
from heft.games.harn.outcome import Clash, StrikeHit, StumbleRoll
from heft.games.harn.record import HarnRecord
from heft.rules.strength import Impact, Striker

BRACES = {"lean": "leaning", "hold": "holding"}
RULED = ", by the GM's ruling"


@dataclass(frozen=True)
class StrikeView(CardView):
    """A strike as one reader may see it.

    `dice` are the groups of faces that make up the impact. `brace` is blank if there is none.
    Only the GM has `controls`.
    """

    kind: str
    result: str
    detail: str
    brace: str
    impact: int | None
    dice: list[Markup]
    remarks: list[Markup]
    controls: StrikeControls | None


def names(record: HarnRecord, viewer: Viewer) -> dict[str, Named]:
    """The striker and its target, by uuid. The system's own card has named both to everybody."""
    both = record.targets() | {record.attacker: record.attacker_name}
    return {uuid: Named(name, uuid) for uuid, name in both.items()}


def view(record: HarnRecord, viewer: Viewer) -> StrikeView:
    known = names(record, viewer)
    facts, outcome, stands = record.facts, record.outcome, record.stands
    hit = outcome.hit if stands and viewer.sees_numbers else None
    aspect = facts.blow.aspect if outcome.hit else ""
    return StrikeView(
        attacker=known[record.attacker],
        target=known[facts.target.uuid] if facts.target else None,
        weapon=facts.blow.weapon
        + (", counterstrike" if facts.blow.flow == "counterstrike" else ""),
        badge=record.badge,
        stands=stands,
        incomplete=bool(record.state.problems),
        questions=[],
        kind="undone" if not stands else "hit" if outcome.hit else "miss",
        result=_result(record),
        detail=aspect if stands else "The system's own roll stands." if facts.blow.own_card else "",
        brace=BRACES.get(outcome.brace, "") if stands and outcome.impact else "",
        impact=hit.total if hit else None,
        dice=list(_dice(hit)) if hit else [],
        remarks=list(_remarks(record, viewer)) if stands else [],
        controls=controls_of(record) if viewer.gm and stands else None,
    )


def _result(record: HarnRecord) -> str:
    if not record.stands:
        return "Undone"
    if record.facts.blow.flow == "manual":
        return "Impact"
    return "Hit" if record.outcome.hit else "Blocked" if record.outcome.clash else "Miss"


def _dice(hit: StrikeHit) -> Iterator[Markup]:
    def faces(template: str, dice: tuple[int, ...], words: str) -> Markup:
        return Markup(" ").join([*(html(template, face) for face in dice), aside(words)])

    if hit.kept:
        yield faces('<span class="heft-die">{}</span>', hit.kept, "kept")
    if hit.removed:
        yield faces('<s class="heft-die heft-removed">{}</s>', hit.removed, "removed")
    if hit.sides:
        yield faces(
            '<span class="heft-die heft-added">{}</span>', (hit.added,), f"d{hit.sides} added"
        )
    if hit.weapon:
        yield html("{} {}", signed(hit.weapon), aside("weapon"))


def _remarks(record: HarnRecord, viewer: Viewer) -> Iterator[Markup]:
    outcome, attacker = record.outcome, record.facts.attacker
    shows_working = viewer.sees_working(attacker.player)
    if outcome.hit and outcome.impact and attacker.striker and shows_working:
        modifier = outcome.modifier if outcome.impact.step else "no change"
        strength = _strength(attacker.striker, outcome.impact, outcome.brace)
        yield html("{}: {}.", strength, strong(modifier))
    if outcome.hit and outcome.hit.ruled is not None and viewer.sees_numbers:
        yield html("The GM set the impact. The dice gave {}.", outcome.hit.rolled)
    if outcome.clash:
        yield from _clash(record, outcome.clash, viewer)
    if outcome.stumble:
        yield _stumble(outcome.stumble, record.prone, shows_working)


def _strength(striker: Striker, impact: Impact, brace: str) -> str:
    """Why the modifier is what it is. It gives away the striker's Strength and weight."""
    words = f"Strength {striker.strength}"
    if impact.capped and striker.pounds is not None:
        pounds = figure(floor(striker.pounds * 10) / 10)
        return f"{words}, capped at {impact.effective_strength} by a weight of {pounds} lb"
    if impact.weight_cap is not None and impact.weight_cap < striker.strength:
        return f"{words}, with the weight cap of {impact.weight_cap} lifted by {BRACES[brace]}"
    return words


def _clash(record: HarnRecord, clash: Clash, viewer: Viewer) -> Iterator[Markup]:
    block = record.facts.blow.block
    checks = clash.checks or (None, None)
    for (side, wielder), check in zip(record.wielders.items(), checks, strict=True):
        broke = side == clash.broken
        if not (check or broke):
            continue
        verdict = html('<strong class="heft-broken">breaks</strong>') if broke else "holds"
        why = ", as the other broke first" if check and check.fails and not broke else ""
        why = RULED if broke != (side == clash.by_dice) else why
        remark = html("{}'s {} {}{}.", wielder.name, wielder.weapon.name, verdict, why)
        if check and check.quality and viewer.sees_working(wielder.player):
            who = "Rolled" if block and block.rolls else "Heft rolled"
            strain = f" + {check.penalty} for Strength = {check.total}" if check.penalty else ""
            roll = f"{who} {check.roll}{strain}, against quality {check.quality}"
            remark += html(' <span class="heft-term heft-aside">{}</span>', roll)
        yield remark


def _stumble(roll: StumbleRoll, prone: bool, shows_working: bool) -> Markup:
    dice = " + ".join(map(str, roll.dice))
    figures = f" {sum(roll.dice)} against {roll.target} (rolled {dice})" if shows_working else ""
    if not (roll.kept or prone):
        late = strong("would have fallen")
        return html("Stumble roll{}: {}, but its turn is over.", figures, late)
    verdict = strong("stays up" if roll.kept else "falls prone")
    return html("Stumble roll{}: {}{}.", figures, verdict, RULED if roll.ruled else "")
