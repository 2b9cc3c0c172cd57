"""The record of a HârnMaster strike: its outcome, and the effects that it wants."""

from typing import Any

from pydantic import Field

from heft.errors import Refused
from heft.games.harn.edits import NO_EDIT, HarnEdit, in_words
from heft.games.harn.facts import HarnFacts, Wielder, holds_a_hit, read_facts
from heft.games.harn.outcome import StrikeOutcome, notes, resolve
from heft.games.harn.settings import HarnEntry, HarnWorld
from heft.protocol.effects import AmendEffect, BreakEffect, ProneEffect
from heft.protocol.messages import Report
from heft.referee.dice import Throw
from heft.referee.effects import EffectLog, Wanted
from heft.referee.falls import has_moved_on
from heft.referee.record import Context, Record, read_changes
from heft.referee.summary import Summary
from heft.referee.turns import Turn
from heft.rules.breakage import Side

UNRESOLVED = StrikeOutcome("none", None, None, None, None)


class HarnRecord(Record[HarnEdit]):
    """One HârnMaster strike.

    resolved_with: the edit under which `outcome` was worked out.
    former: the outcomes that a ruling has replaced. Undoing it brings back the very same one.
    prone: the fall is played out.
    fell_in_turn: it fell while the turn lasted. No other fall is played out unless the GM says so.
    fall_ruled: the GM has just said so, and no ruling has taken that fall back yet.
    injured_with: the impact that the injury was rolled with; `injury` is the table's name for it.
    """

    facts: HarnFacts
    outcome: StrikeOutcome = UNRESOLVED
    resolved_with: HarnEdit | None = None
    former: list[tuple[HarnEdit, StrikeOutcome]] = Field(default_factory=list)
    prone: bool = False
    fell_in_turn: bool = Field(default_factory=lambda stored: stored.get("prone", False))
    fall_ruled: bool = False
    injured_with: int | None = None
    injury: str = ""

    @classmethod
    def read(cls, world: HarnWorld, report: Report, turn: Turn, seq: int) -> dict[str, Any]:
        return {"facts": read_facts(world, report)}

    @property
    def edit(self) -> HarnEdit:
        return self.edits.get(0, NO_EDIT)

    @property
    def system_impact(self) -> int | None:
        blow = self.facts.blow
        return blow.impact + sum(blow.dice) if blow.dice else None

    @property
    def impact(self) -> int | None:
        """What the injury roll gets. Undone, the strike is the system's own again, if any."""
        if not (self.stands or self.facts.blow.own_card):
            return None
        hit = self.outcome.hit
        return hit.total if hit and self.stands else self.system_impact

    @property
    def wielders(self) -> dict[Side, Wielder]:
        """The two whose weapons met in a block."""
        blocker = self.facts.blocker
        return {"attacker": self.facts.attacker, "defender": blocker} if blocker else {}

    def resolve(self, context: Context) -> dict[str, HarnEntry]:
        if self.resolved_with != self.edit:
            known = dict(self.former)
            if self.resolved_with is not None:
                known[self.resolved_with] = self.outcome
            roll = self.roller(0, context.throw)
            self.outcome = known.get(self.edit) or resolve(self.facts, self.edit, roll)
            self.former = [pair for pair in known.items() if pair[0] != self.edit]
            self.resolved_with = self.edit
        fell = self.stands and self.outcome.fell
        self.fell_in_turn = self.fell_in_turn or (fell and not self.state.late)
        self.prone = fell and (self.fell_in_turn or self.edit.stumble == "fell")
        self.fall_ruled = self.fall_ruled and self.prone
        self._note_injury(context.effect_log)
        self.notes = [*self._injury_notes(), *notes(self.facts, self.outcome)]
        return {}

    def _note_injury(self, effect_log: EffectLog) -> None:
        amend, receipt = effect_log.effect_in("amend"), effect_log.landed("amend")
        if not isinstance(amend, AmendEffect):
            return
        match receipt.system if receipt else None:
            case {"impact": int(impact), "injury": str(injury)}:
                self.injured_with, self.injury = impact, injury[:200]
            case _ if self.state.used and self.injured_with is None:
                self.injured_with = amend.impact

    def _injury_notes(self) -> list[str]:
        if self.injured_with in (None, self.impact) or self.facts.target is None:
            return []
        named = f" ({self.injury})" if self.injury else ""
        return [
            f"The injury{named} was already rolled with impact {self.injured_with}. "
            f"Edit it on {self.facts.target.name}'s sheet to match {self.impact}."
        ]

    def must_hold(self, context: Context) -> bool:
        target = self.facts.target
        may_wound = bool(self.impact and target and target.player)
        if self.outcome.hit and holds_a_hit(self.hold, may_wound):
            return True
        return self.hold == "always" and bool(self._breaks())

    def wanted(self, context: Context) -> Wanted:
        waiting = self.state.waiting
        breaks = context.effect_log.as_they_are(BreakEffect) if waiting else self._breaks()
        stood_up = has_moved_on(context.effect_log, "prone") and not self.fall_ruled
        lies = self.prone and not stood_up
        falling = {"prone": ProneEffect(creature=self.attacker)} if lies else {}
        return {"amend": self._amendment(), **breaks, **falling}

    def _amendment(self) -> AmendEffect:
        """What the system's card is to show. Every browser gets it, so it keeps the secrecy."""
        waiting = self.state.waiting
        amended = self.stands and not waiting
        hit, clash = self.outcome.hit, self.outcome.clash
        shown = hit if amended and self.secrecy != "words" else None
        return AmendEffect(
            state="held" if waiting else "amended" if amended else "undone",
            impact=None if waiting else self.impact,
            formula=(shown.formula if shown.ruled is None else str(shown.total)) if shown else None,
            sum=shown.sum if shown and shown.ruled is None else None,
            stumbled=self.stands and self.outcome.stumble is not None,
            broken=(clash.broken or "neither") if clash and amended else None,
            # Once the button is clicked this is sent again, and the receipt names the injury.
            used=self.state.used,
        )

    def _breaks(self) -> Wanted:
        """A `break` effect for each weapon where Heft's verdict differs from the system's own."""
        block, clash = self.facts.blow.block, self.outcome.clash
        if not (self.stands and block and clash):
            return {}
        return {
            f"break {side}": BreakEffect(
                creature=one.uuid, item=one.weapon.id, broken=side == clash.broken
            )
            for side, one in self.wielders.items()
            if one.weapon.id and (side == clash.broken) != (side == block.broke)
        }

    def summary(self) -> Summary:
        summary = super().summary()
        summary.fell = self.prone
        return summary

    def edited(
        self, world: HarnWorld, index: int, values: dict[str, Any], throw: Throw
    ) -> tuple[dict[int, HarnEdit], str]:
        if index:
            raise Refused("This card has one strike.")
        changes = read_changes(HarnEdit, values, HarnEdit.model_fields)
        edit = self.edit.model_copy(update=changes)
        self._refuse_the_impossible(HarnEdit(**changes), edit)
        self.fall_ruled = self.fall_ruled or changes.get("stumble") == "fell"
        return {0: edit}, ", ".join(in_words(field, value) for field, value in changes.items())

    def _refuse_the_impossible(self, said: HarnEdit, edit: HarnEdit) -> None:
        outcome = self.outcome
        if said.impact is not None and not outcome.hit:
            raise Refused("This strike did not land, so it has no impact.")
        if said.brace and not outcome.impact:
            raise Refused(f"The rule leaves {self.attacker_name} alone, so bracing does nothing.")
        leaning = outcome.impact and (edit.brace or self.facts.brace) == "lean"
        if said.stumble and (outcome.hit or not leaning):
            raise Refused("Only a missed lean calls for a Stumble roll.")
        if said.breakage and not outcome.clash:
            raise Refused("Only a block can break a weapon.")

    def targets(self) -> dict[str, str]:
        target = self.facts.target
        return {target.uuid: target.name} if target else {}

    def result(self) -> str:
        if not self.stands:
            return "undone"
        hit, clash = self.outcome.hit, self.outcome.clash
        results = [f"impact {hit.total}" if hit else "blocked" if clash else "miss"]
        if clash and clash.broken:
            results.append(f"{self.wielders[clash.broken].weapon.name} breaks")
        return "; ".join([*results, "falls"] if self.outcome.fell else results)
