"""A d20 routine in words, for one reader. The chat card and the panel both show this."""

from collections.abc import Iterator
from dataclasses import dataclass

from markupsafe import Markup

from heft import labels
from heft.cards.views import CardView, Named, Viewer, html
from heft.games.d20 import casting, harm, weight_words
from heft.games.d20.controls import Counter, LineControls, controls, counters, question
from heft.games.d20.lines import Doubt, Line
from heft.games.d20.record import D20Record
from heft.games.d20.working import Source, rollers_own, working
from heft.rules.attack import Outcome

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
DOUBTS: dict[Doubt, str] = {
    "corpse": "{} is out of the fight already. Was this meant?",
    "self": "{} is attacking itself. Was this meant?",
    "helpless": "{} is not marked helpless, as a coup de grace needs.",
}
UNSEEN = Named("someone unseen", anonymous=True)


@dataclass(frozen=True)
class LineView:
    """One attack roll.

    label: the game system's own, in a routine of several.
    damage: what landed, for a reader who may know that, or else what was dealt.
    counts: the damage belongs in a total.
    drops: it takes its target out of the fight.
    candidates: the targets to choose from, by uuid, if it needs one.
    health, controls: only the GM has these.
    """

    kind: str
    result: str
    label: str
    target: Named | None
    tags: list[str]
    damage: int | None
    counts: bool
    drops: bool
    health: str
    working: list[tuple[str, Markup]]
    remarks: list[Markup]
    candidates: dict[str, Named] | None
    may_discard: bool
    controls: LineControls | None


@dataclass(frozen=True)
class RoutineView(CardView):
    """`totals` are those of the targets that it hit, if it hit any more than once.

    `turn` is the same on all the cards of one attacker's turn in a combat, which the browser adds
    up. It is blank on one that is held, since none of that has landed.
    """

    turn: str
    lines: list[LineView]
    totals: list[tuple[Named, int]]
    consequences: list[Markup]
    reminders: list[Markup]
    counters: list[Counter]


def names(record: D20Record, viewer: Viewer) -> dict[str, Named]:
    """The attacker and its targets as this reader knows them, by uuid."""
    aliases = {} if viewer.sees_hidden_names else _aliases(record)

    def named(uuid: str, name: str) -> Named:
        return Named(aliases.get(uuid, name), uuid, anonymous=uuid in aliases)

    targets = {
        uuid: UNSEEN if one.hidden and not viewer.gm else named(uuid, one.name)
        for uuid, one in record.defenders.items()
    }
    return targets | {record.attacker: named(record.attacker, record.attacker_name)}


def _aliases(record: D20Record) -> dict[str, str]:
    """For those whose tokens hide their names. Targets are numbered as in the attack dialog."""
    targets = [uuid for uuid, one in record.defenders.items() if one.name_hidden and not one.hidden]
    aliases = {
        uuid: f"creature {number}" if len(targets) > 1 else labels.UNNAMED
        for number, uuid in enumerate(targets, 1)
    }
    return aliases | {record.attacker: labels.UNNAMED} if record.facts.name_hidden else aliases


def view(record: D20Record, viewer: Viewer) -> RoutineView:
    known = names(record, viewer)
    targets = {line.target for line in record.lines if line.target}
    lines = [_line(record, index, known, viewer) for index in range(len(record.lines))]
    return RoutineView(
        attacker=known[record.attacker],
        target=known[min(targets)] if len(targets) == 1 else None,
        weapon=record.facts.weapon + (", charging" if record.facts.charge else ""),
        badge=record.badge,
        stands=record.stands,
        incomplete=bool(record.state.problems),
        questions=[question(record, ask) for ask in record.asks] if viewer.gm else [],
        turn=_turn(record),
        lines=lines,
        totals=_totals(record, lines, known),
        consequences=list(weight_words.consequences(record, viewer)),
        reminders=list(_reminders(record)) if viewer.gm else [],
        counters=counters(record) if viewer.gm and record.stands else [],
    )


def _reminders(record: D20Record) -> Iterator[Markup]:
    yield from harm.reminders(record)
    if record.facts.spell:
        yield from casting.reminders(record)


def _turn(record: D20Record) -> str:
    is_part = record.turn.in_combat and not record.state.waiting
    return f"{record.attacker} {record.turn.first}" if is_part else ""


def _line(record: D20Record, index: int, known: dict[str, Named], viewer: Viewer) -> LineView:
    line = record.lines[index]
    kind = line.outcome.result if line.outcome else line.status
    down = (line.aimed or record.facts.aimed[0]) if line.left_over else None
    others = (uuid for uuid in record.facts.aimed if uuid != down)
    damage = harm.figure_shown(record, line, viewer)
    return LineView(
        kind=kind,
        result=RESULTS[kind],
        label=_label(record, index),
        target=known.get(line.target or ""),
        tags=_tags(line, viewer),
        damage=damage,
        counts=damage is not None and harm.counts(line),
        drops=line.dropped and harm.counts(line),
        health=harm.health(record, line) if viewer.gm else "",
        working=list(_working(record, index, viewer)),
        remarks=list(_remarks(record, index, known, viewer)),
        candidates={uuid: known[uuid] for uuid in others} if line.status == "unassigned" else None,
        may_discard=viewer.gm or record.may_discard(index),
        controls=controls(record, index) if viewer.gm else None,
    )


def _label(record: D20Record, index: int) -> str:
    labels_given = [line.label for line in record.lines]
    if len(labels_given) == 1:
        return ""
    # An attack from an earlier release keeps the heading that it had.
    label = "" if record.lacks_defences else labels_given[index]
    return (
        f"{label or 'Attack'} {index + 1}" if labels_given.count(label) != 1 or not label else label
    )


def _working(record: D20Record, index: int, viewer: Viewer) -> Iterator[tuple[str, Markup]]:
    line, knows_attacker = record.lines[index], viewer.sees_working(record.facts.player)
    source: Source = "spell" if record.facts.spell else "weapon"
    # A margin gives away the target's AC.
    if line.target and viewer.sees_working(record.defenders[line.target].player):
        yield from working(line, record.facts.rules, knows_attacker, source)
    elif line.outcome and knows_attacker:
        yield from rollers_own(line.outcome, record.facts.rolls[index].attack.damage, source)


def _totals(
    record: D20Record, shown: list[LineView], known: dict[str, Named]
) -> list[tuple[Named, int]]:
    figures: dict[str, list[int]] = {}
    for line, one in zip(record.lines, shown, strict=True):
        if line.target and one.counts:
            figures.setdefault(line.target, []).append(one.damage or 0)
    if all(len(each) == 1 for each in figures.values()):
        return []
    return [(known[uuid], sum(each)) for uuid, each in figures.items()]


def _tags(line: Line, viewer: Viewer) -> list[str]:
    outcome = line.outcome
    # The GM has a switch for each of these, which says the same.
    switches = line.counted if viewer.gm else ()
    tags = {
        f"{line.commit}% weight" if viewer.sees_numbers else "committed": outcome
        and outcome.stakes,
        "flat-footed": outcome and line.flat_footed and "flat_footed" not in switches,
        "touch": outcome and line.touch,
        "cover": outcome and line.cover,
        "sneak": outcome and line.sneak and "sneak_attack" not in switches,
        f"×{line.times}": outcome and outcome.times > 1,
        "opportunity": line.kind == "opportunity",
        "coup de grace": line.kind == "coup_de_grace",
    }
    return [tag for tag, applies in tags.items() if applies]


def _remarks(
    record: D20Record, index: int, known: dict[str, Named], viewer: Viewer
) -> Iterator[Markup]:
    """What the table must know at a glance, beyond the result and the damage."""
    line = record.lines[index]
    outcome, target = line.outcome, known[line.target].as_subject if line.target else ""
    if viewer.gm:
        yield from (html(DOUBTS[doubt], target) for doubt in line.doubts if doubt in DOUBTS)
    if line.status == "lost":
        yield html("Lost to the fall.")
    elif line.status == "floored":
        yield html("No attacks of opportunity while prone from a fall.")
    elif line.status == "manoeuvre":
        barred = ", and Thrown Weight is barred on it" if line.commit else ""
        yield html("A {} is left to the table{}.", line.kind, barred)
    elif line.left_over:
        yield html("{} is already down.", known[line.aimed or record.facts.aimed[0]].as_subject)
    elif outcome:
        yield from _on_the_roll(outcome, line.misfire, viewer.sees_numbers)
    if casting.keeps_its_charge(record.facts.rolls[index].attack, line):
        yield html("The caster still holds the charge.")
    yield from harm.remarks(record, line, target, viewer)
    if outcome and outcome.balance:
        yield weight_words.balance(outcome.balance, line.would_have_fallen, viewer.sees_numbers)


def _on_the_roll(outcome: Outcome, misfire: bool, numbers: bool) -> Iterator[Markup]:
    if misfire:
        verdict = ", but the GM rules a hit" if outcome.hits else ": an automatic miss"
        yield html(f"The firearm misfires{verdict}.")
    if outcome.ignored:
        yield html("Thrown Weight ignored: {}.", labels.IGNORED[outcome.ignored])
    # The last die decides, since Blind-Fight rolls one again.
    last = outcome.checks[-1] if outcome.checks and not outcome.hits else None
    if last and last.spared and last.name != "mirror_image":
        yield html(f"Lost to the miss chance{f': rolled {last.die}' if numbers else ''}.")
    if outcome.image_lost:
        yield html("One mirror image is gone.")
