"""The GM's one-click rulings on a routine, beyond Hit, Miss, half damage and cover."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from heft import labels
from heft.cards.views import Control, QuestionView, html, strong
from heft.games.d20 import casting
from heft.games.d20.asking import Ask
from heft.games.d20.edits import NO_EDIT, D20Edit
from heft.games.d20.lines import APPROVABLE, Line
from heft.games.d20.record import D20Record
from heft.rules.questions import APPLIES, IGNORED, SPELL

READIED = Control("Readied", "purpose", "ordinary", title="It was not an attack of opportunity")
MULTIPLIERS = {2: "A lance's charge, or a readied spear", 3: "A lance with Spirited Charge"}


@dataclass(frozen=True)
class LineControls:
    """The controls of one attack.

    counted: a switch for each thing that Heft counted, or would have but for the GM.
    suggestions: answers to something that this attack has raised.
    switches: there for any attack. `rare` ones are seldom needed.
    may_halve: it has a hit for the half damage switch.
    """

    counted: list[Control]
    suggestions: list[Control]
    switches: list[Control]
    rare: list[Control]
    may_halve: bool = False


@dataclass(frozen=True)
class Counter:
    """Adds to `field` on every attack. `total` is what has been added, if all have the same."""

    label: str
    field: str
    index: int
    total: int | None


def counters(record: D20Record) -> list[Counter]:
    """For the whole routine: attack, damage, and the AC of each target."""

    def counter(label: str, name: str, indexes: Sequence[int]) -> Counter:
        totals = {getattr(record.edits.get(n, NO_EDIT), f"{name}_bonus") for n in indexes}
        return Counter(label, f"add_{name}", indexes[0], totals.pop() if len(totals) == 1 else None)

    targets = record.attacks_by_target
    return [
        *(counter(name, name, range(len(record.lines))) for name in ("attack", "damage")),
        *(
            counter(
                "AC" if len(targets) == 1 else f"AC of {record.defenders[uuid].name}", "ac", own
            )
            for uuid, own in targets.items()
        ),
    ]


def controls(record: D20Record, index: int) -> LineControls:
    line, edit = record.lines[index], record.edits.get(index, NO_EDIT)
    if not line.outcome:
        return LineControls([], [READIED] if line.status == "floored" else [], [], [])
    return LineControls(
        list(_counted(line, edit)),
        list(_suggestions(line)),
        list(_switches(record, line)),
        list(_rare(record, line)),
        may_halve=bool(line.outcome.hits) and (bool(edit.half) or not _has_another_half(line)),
    )


def _has_another_half(line: Line) -> bool:
    """The question about a spell has its own Half, and the two together would make a quarter."""
    steps = line.landing.steps if line.landing else ()
    return line.spell_in_doubt or any(step.key == "half_effect" for step in steps)


def _counted(line: Line, edit: D20Edit) -> Iterator[Control]:
    waived = sorted(edit.waived or ())
    # Sorted, so that a switch stays where it is when it is clicked.
    for key in sorted({*line.counted, *waived}):
        if key in waived:
            others = [one for one in waived if one != key]
            yield Control(labels.of_counted(key), "waived", others or None, False, "Count it again")
        else:
            yield Control(labels.of_counted(key), "waived", [*waived, key], True, "Take it off")


def _suggestions(line: Line) -> Iterator[Control]:
    if line.would_have_fallen:
        yield Control("Lay it prone", "balance", "fell")
        yield Control("Let it stand", "balance", "kept")
    if line.outcome and line.outcome.no_sneak == "offered":
        why = "It has earned sneak attack, but the roll's precision dice may be the same ones"
        yield Control("Add sneak attack", "sneak", True, title=why)
    if not APPROVABLE.isdisjoint(line.doubts):
        yield Control("Discard", "discarded", True, title="It was not meant")
    if line.kind == "opportunity":
        yield READIED


def _switches(record: D20Record, line: Line) -> Iterator[Control]:
    if dice := record.present_facts.sneak:
        yield Control("Sneak", "sneak", not line.sneak, line.sneak, f"Sneak attack, {dice}")
    yield Control("Flat-footed", "flat_footed", not line.flat_footed, line.flat_footed)
    yield Control("Touch", "touch", not line.touch, line.touch, "Against touch AC")


def _rare(record: D20Record, line: Line) -> Iterator[Control]:
    if line.outcome and line.outcome.result != "crit":
        yield Control("Critical", "result", "crit", title="Make it a critical hit")
    if record.facts.spell:
        return
    defences = record.present_defenders[line.target or ""].target.defences
    if defences.reductions or defences.unread:
        yield Control("Ignore DR", "ignore_dr", not line.ignores_dr, line.ignores_dr)
    for times, why in MULTIPLIERS.items():
        pressed = line.times == times
        yield Control(f"×{times}", "times", 1 if pressed else times, pressed, why)
    coup = line.kind == "coup_de_grace"
    yield Control("Coup de grace", "purpose", "ordinary" if coup else "coup_de_grace", coup)


def question(record: D20Record, ask: Ask) -> QuestionView:
    if record.facts.spell and ask.question == SPELL:
        return casting.question(record, record.facts.spell, ask)
    about = ask.question.about if ask.question else ask.key
    return QuestionView(
        key=ask.key,
        creature=ask.about.uuid,
        words=_asked(ask),
        answers={answer: labels.of_answer(about, answer) for answer in ask.choices},
        answer=ask.answer if ask.answer in ask.choices else None,
    )


def _asked(ask: Ask) -> Markup:
    if ask.question is None:
        return html(labels.UNKNOWNS[ask.key], strong(ask.about.name))
    yes_or_no = set(ask.choices) == {APPLIES, IGNORED}
    asked = "Does it apply?" if yes_or_no else labels.QUESTIONS[ask.question.about]
    return html("{}'s sheet says “{}”. {}", ask.about.name, strong(ask.question.text), asked)
