"""A d20 routine in words, for one reader. The chat card and the panel both show this."""

from collections.abc import Iterator
from dataclasses import dataclass

from markupsafe import Markup

from heft import labels
from heft.cards import figure, signed
from heft.cards.views import CardView, Viewer, html, strong
from heft.games.d20.fall import Fall
from heft.games.d20.lines import Landed, Line
from heft.games.d20.record import D20Record
from heft.games.d20.working import working
from heft.rules.attack import Outcome
from heft.rules.thrown_weight import Balance

RESULTS = {
    "hit": "Hit",
    "crit": "Critical",
    "miss": "Miss",
    "image": "Struck an image",
    "unassigned": "No target",
    "discarded": "Discarded",
    "lost": "Lost",
    "floored": "Lost",
    "manoeuvre": "Manoeuvre",
    "undone": "Undone",
}
UNSEEN = "someone unseen"


@dataclass(frozen=True)
class LineView:
    """One attack roll. `candidates` are the targets to choose from, by uuid, if it needs one."""

    kind: str
    result: str
    heading: str
    tags: list[str]
    damage: int | None
    working: list[tuple[str, Markup]]
    remarks: list[Markup]
    candidates: dict[str, str] | None


@dataclass(frozen=True)
class RoutineView(CardView):
    lines: list[LineView]
    consequences: list[Markup]


def view(record: D20Record, viewer: Viewer) -> RoutineView:
    names = {
        uuid: UNSEEN if defender.hidden and not viewer.gm else defender.name
        for uuid, defender in record.defenders.items()
    }
    targets = {line.target for line in record.lines if line.target}
    return RoutineView(
        attacker=record.attacker_name,
        target=names[min(targets)] if len(targets) == 1 else "",
        weapon=record.facts.weapon + (", charging" if record.facts.charge else ""),
        badge=record.badge,
        stands=record.stands,
        incomplete=bool(record.state.problems),
        lines=[_line(record, n, names, len(targets) > 1, viewer) for n in range(len(record.lines))],
        consequences=list(_consequences(record, viewer)),
    )


def _line(
    record: D20Record, index: int, names: dict[str, str], name_it: bool, viewer: Viewer
) -> LineView:
    line, numbers = record.lines[index], viewer.sees_numbers
    outcome, kind = line.outcome, line.outcome.result if line.outcome else line.status
    # A margin gives away the target's AC.
    open_book = line.target and viewer.sees_working(record.defenders[line.target].player)
    numbered = f"Attack {index + 1}" if len(record.lines) > 1 else ""
    candidates = {} if line.left_over else {uuid: names[uuid] for uuid in record.facts.aimed}
    return LineView(
        kind=kind,
        result=RESULTS[kind],
        heading=names[line.target] if name_it and line.target else numbered,
        tags=_tags(line, numbers),
        damage=outcome.damage if numbers and outcome and outcome.hits else None,
        working=list(working(outcome, record.facts.rules)) if outcome and open_book else [],
        remarks=list(_remarks(record, line, names, numbers)),
        candidates=candidates if line.status == "unassigned" else None,
    )


def _tags(line: Line, numbers: bool) -> list[str]:
    outcome = line.outcome
    tags = {
        f"{line.commit}% weight" if numbers else "committed": outcome and outcome.stakes,
        "flat-footed": outcome and line.flat_footed,
        "touch": outcome and line.touch,
        "cover": outcome and line.cover,
        "sneak": outcome and line.sneak,
        "opportunity": line.kind == "opportunity",
    }
    return [tag for tag, applies in tags.items() if applies]


def _remarks(
    record: D20Record, line: Line, names: dict[str, str], numbers: bool
) -> Iterator[Markup]:
    """What the table must know at a glance, beyond the result and the damage."""
    if line.status == "lost":
        yield html("Lost to the fall.")
    elif line.status == "floored":
        yield html("No attacks of opportunity while prone from a fall.")
    elif line.status == "manoeuvre":
        barred = ", and Thrown Weight is barred on it" if line.commit else ""
        yield html("A {} is left to the table{}.", line.kind, barred)
    elif line.left_over:
        yield html("{} is already down.", names[record.facts.aimed[0]])
    elif line.outcome and line.target:
        yield from _remarks_on(line.outcome, line, names[line.target], numbers)


def _remarks_on(outcome: Outcome, line: Line, target: str, numbers: bool) -> Iterator[Markup]:
    if line.misfire:
        verdict = ", but the GM rules a hit" if outcome.hits else ": an automatic miss"
        yield html(f"The firearm misfires{verdict}.")
    if outcome.ignored:
        yield html("Thrown Weight ignored: {}.", labels.IGNORED[outcome.ignored])
    for check in outcome.checks:
        if check.spared and check.name == "miss_chance":
            yield html(f"Lost to the miss chance{f': rolled {check.die}' if numbers else ''}.")
    if outcome.image_lost:
        yield html("One mirror image is gone.")
    if outcome.hits and not outcome.damage:
        yield html("It does no harm.")
    if (landed := line.landing) and (landed.lethal != outcome.damage or landed.nonlethal):
        reduced_by = f" ({', '.join(landed.reduced_by)})" if landed.reduced_by else ""
        yield html("{}{}.", _what_lands(landed, numbers), reduced_by)
    if line.dropped:
        yield strong(f"{target} drops.")
    if outcome.balance:
        yield _balance(outcome.balance, numbers)


def _what_lands(landed: Landed, numbers: bool) -> str:
    lethal, nonlethal = round(landed.lethal, 2), round(landed.nonlethal, 2)
    if not lethal and not nonlethal:
        return "None of it lands"
    if not numbers:
        return "Not all of it wounds" if lethal else "Nonlethal"
    if not nonlethal:
        return f"{lethal} lands"
    return (
        f"{lethal} lands, and {nonlethal} as nonlethal"
        if lethal
        else f"{nonlethal} lands as nonlethal"
    )


def _balance(check: Balance, numbers: bool) -> Markup:
    roll = f" {figure(check.total)} against DC {check.dc} (rolled {check.die})" if numbers else ""
    ruled = ", by the GM's ruling" if check.kept != (check.total >= check.dc) else ""
    return html("Balance{}: {}{}.", roll, strong("stays up" if check.kept else "falls"), ruled)


def _consequences(record: D20Record, viewer: Viewer) -> Iterator[Markup]:
    if record.penalty:
        penalty = strong(f"{signed(record.penalty)} AC") if viewer.sees_numbers else "Off guard"
        until = "until its next turn" if record.turn.in_combat else "for a round"
        yield html("{} {}.", penalty, until)
    if fall := record.fall:
        lost = "Its other attacks this turn are lost."
        yield html("{} {}. {}", _stumble(fall), strong("prone"), lost)
        yield _provoked(fall, record.facts.place is not None, viewer.gm)


def _stumble(fall: Fall) -> str:
    if fall.stumble and fall.moved is None:
        return f"Stumbles on {figure(fall.stumble)} {fall.units} (move the token by hand) and falls"
    if fall.moved:
        return f"Stumbles on {figure(fall.moved)} {fall.units} and falls"
    return "Has no room to stumble, and falls" if fall.stumble else "Falls"


def _provoked(fall: Fall, on_a_map: bool, gm: bool) -> Markup:
    enemies = [
        strong(enemy.name) + (" (hidden)" if enemy.hidden else "")
        for enemy in fall.provokes
        if gm or not enemy.hidden
    ]
    if enemies:
        return html("May take an attack of opportunity: {}.", Markup(", ").join(enemies))
    if on_a_map:
        seen = "" if gm else " in sight"
        return html("No enemy{} is near enough for an attack of opportunity.", seen)
    return html("Each enemy who threatens it may take an attack of opportunity.")
