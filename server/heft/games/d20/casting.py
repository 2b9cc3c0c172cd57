"""A spell in words: what the GM must decide about it, and what is left to the table."""

from collections.abc import Iterator

from markupsafe import Markup

from heft import labels
from heft.cards.views import QuestionView, html, strong
from heft.games.d20.asking import Ask
from heft.games.d20.defenders import Defender
from heft.games.d20.lines import Line
from heft.games.d20.stored import Forecast, StoredRoutine
from heft.rules.d20 import Attack
from heft.rules.questions import NO_EFFECT
from heft.rules.spells import Obstacle, Save, Spell

OTHER_EFFECTS = "Heft lands only the hit's damage. Any other effect of the spell is yours to apply."
OTHER_AMOUNT = "For another amount, open the hit and type its damage."
UNRESISTED = "The spell allows no spell resistance, but check the creature's entry for exceptions."


def question(record: StoredRoutine, spell: Spell, ask: Ask) -> QuestionView:
    """How much of the spell one creature takes, with what each answer would land."""
    uuid = ask.about.uuid
    defender, forecasts = record.present_defenders[uuid], record.forecasts.get(uuid, {})
    reasons = (_obstacle(one, spell, defender) for one in defender.obstacles(spell))
    return QuestionView(
        key=ask.key,
        creature=uuid,
        words=html("The spell hits {}. {}", strong(defender.name), Markup(" ").join(reasons)),
        answers={answer: _answer(answer, forecasts.get(answer)) for answer in ask.choices},
        answer=ask.answer,
    )


def _obstacle(obstacle: Obstacle, spell: Spell, defender: Defender) -> Markup:
    match obstacle:
        case "not_living":
            return html("It is {}, and the spell is for the living.", strong("not alive"))
        case "magic_immunity":
            immune = html("It is {}.", strong("immune to magic"))
            return immune if spell.resistible else html("{} {}", immune, UNRESISTED)
        case "spell_resistance":
            stated, level = defender.spell_resistance, spell.caster_level
            resistance = strong(stated if isinstance(stated, int) else f"“{stated}”")
            against = html(" against caster level {}", strong(level)) if level else ""
            return html("Spell resistance {}{}.", resistance, against)
        case "save":
            return _save(spell.save or Save())


def _save(save: Save) -> Markup:
    name = f"{save.kind.capitalize()} save" if save.kind else "Saving throw"
    words = strong(f"{name}, DC {save.dc}" if save.dc else name)
    if not save.text:
        return html("{}.", words)
    # Such a save may leave an amount that is neither all, half nor nothing.
    is_partial = "partial" in save.text.casefold()
    return html("{}: “{}”.{}", words, save.text, f" {OTHER_AMOUNT}" if is_partial else "")


def _answer(answer: str, forecast: Forecast | None) -> str:
    words = labels.of_answer("spell", answer)
    if forecast is None or answer == NO_EFFECT:
        return words
    return f"{words}: {forecast.lands}" + (", drops" if forecast.drops else "")


def keeps_its_charge(attack: Attack, line: Line) -> bool:
    """A touch spell is not spent until it touches something, be that only a mirror image."""
    is_touch_spell = attack.weapon.spell and attack.touch and not attack.ranged
    outcome = line.outcome
    touched_nothing = outcome is not None and outcome.result == "miss" and not outcome.image_lost
    return is_touch_spell and touched_nothing


def reminders(record: StoredRoutine) -> Iterator[Markup]:
    """For the GM, once the spell has hit a creature and has not been ruled to have no effect."""
    struck = (line.target for line in record.lines if line.target and line.landed)
    if any(record.step.answers.get(uuid) != NO_EFFECT for uuid in struck):
        yield html(OTHER_EFFECTS)
