"""What a routine asks the GM, and where each answer is remembered."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from heft import labels
from heft.errors import Refused
from heft.games.d20 import invisibility
from heft.games.d20.lines import Line
from heft.games.d20.settings import D20World
from heft.protocol.messages import Id
from heft.referee.record import Answered
from heft.rules import questions
from heft.rules.defences import Question
from heft.rules.landing import NO_ANSWERS
from heft.rules.questions import Answers
from heft.sheets.raw import Raw

IMAGES = "images"
MOST_IMAGES = 8
_OF_A_WEAPON = "damage_type:"


@dataclass(frozen=True)
class Party:
    """The attacker or a target. `actor` is the one that its unlinked copies share."""

    uuid: str
    actor: str
    name: str


@dataclass(frozen=True)
class Ask:
    """One question about a creature, with the `answer` that is in force, if there is one.

    `question` is the text that Heft could not read, or `SPELL`. Without one, `key` is `images` or
    `invisibility`.
    """

    key: str
    about: Party
    choices: tuple[str, ...]
    answer: str | None = None
    question: Question | None = None

    @property
    def subject(self) -> str:
        """Whose roster entry remembers the answer: the actor's for text, else the token's."""
        return self.about.actor if self.question else self.about.uuid


class Reply(Raw):
    """The GM's answer, as a card or the panel sends it."""

    question: str
    creature: Id
    answer: str


def asks(
    lines: Sequence[Line],
    attacker: str,
    parties: Mapping[str, Party],
    answers: Mapping[str, Answers],
) -> list[Ask]:
    """Each question that is open, or whose answer has decided something."""
    found: dict[tuple[str, str], Ask] = {}
    for line in lines:
        if line.target and line.outcome:
            for ask in _of_line(line, parties[attacker], parties[line.target], answers):
                found.setdefault((ask.key, ask.about.uuid), ask)
    return list(found.values())


def _of_line(
    line: Line, attacker: Party, target: Party, answers: Mapping[str, Answers]
) -> Iterator[Ask]:
    if line.landed:
        for question in (*line.landed.landing.questions, *line.landed.answered):
            about = attacker if question.about_attacker else target
            answer = answers[about.uuid].get(question.key)
            yield Ask(question.key, about, questions.choices(question), answer, question)
    for about, doubt in ((attacker, "attacker_invisible"), (target, "invisible")):
        answer = answers.get(about.uuid, {}).get(invisibility.QUESTION)
        if answer or doubt in line.doubts:
            yield Ask(invisibility.QUESTION, about, ("lasting", "ordinary", "ended"), answer)
    if "images" in line.doubts:
        yield Ask(IMAGES, target, tuple(map(str, range(MOST_IMAGES + 1))))


def about_damage(attackers: Answers, targets: Answers) -> Answers:
    """The answers that a landing takes: the attacker's damage types, and the target's defences."""
    if not (attackers or targets):
        return NO_ANSWERS
    own = {key: answer for key, answer in attackers.items() if key.startswith(_OF_A_WEAPON)}
    skipped = (_OF_A_WEAPON, IMAGES, invisibility.QUESTION)
    return own | {key: answer for key, answer in targets.items() if not key.startswith(skipped)}


def read_reply(asked: Sequence[Ask], values: dict[str, Any]) -> tuple[Ask, str]:
    """Which of these questions the GM has answered, and how. Raises Refused."""
    reply = Reply.model_validate(values)
    key, creature, answer = reply.question, reply.creature, reply.answer
    ask = next((one for one in asked if (one.key, one.about.uuid) == (key, creature)), None)
    if ask is None:
        raise Refused("This attack does not ask that.")
    if answer not in ask.choices:
        raise Refused("That is not one of the answers to this question.")
    return ask, answer


def remember(world: D20World, ask: Ask, answer: str, attacker: str) -> Answered:
    """Keeps the GM's answer in the roster."""
    key, entry = ask.key, world.entry(ask.subject)
    if key == IMAGES:
        entry = entry.edited({"images": int(answer)}, world.ledger.attacks.next_seq())
    elif key == invisibility.QUESTION:
        entry = invisibility.answered(entry, answer, as_target=ask.about.uuid != attacker)
    else:
        entry = entry.answered(key, answer)
    world.set_entry(ask.subject, entry)
    what = f"“{ask.question.text}”" if ask.question else f"{ask.about.name}'s {key}"
    said = labels.of_answer(ask.question.about if ask.question else key, answer)
    return Answered(ask.subject, key, answer, f"answered {what}: {said}")
