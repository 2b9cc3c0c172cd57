"""The facts of a strike, fixed when it is reported, so that nothing later rewrites them."""

from dataclasses import dataclass

from heft.games.harn.fighters import HarnFighter
from heft.games.harn.settings import HarnWorld
from heft.protocol.messages import Report
from heft.referee.settings import Hold
from heft.rules.settings import HarnRules
from heft.rules.strength import Brace, Impact, Strike, Striker, resolve_strike
from heft.sheets.raw import HandBack
from heft.sheets.systems.hm3 import Blow, HarnWeapon


@dataclass(frozen=True)
class Wielder:
    """One side of a strike. It has no `striker` if the rule leaves it alone."""

    uuid: str
    name: str
    player: bool
    weapon: HarnWeapon
    striker: Striker | None
    weight_notes: tuple[str, ...]

    def impact(self, rules: HarnRules, d6: int = 0, brace: Brace = "none") -> Impact | None:
        """What the rule does for this weapon in these hands; None outside the rule."""
        if self.striker is None:
            return None
        impact = resolve_strike(rules, self.striker, Strike(d6, kind=self.weapon.kind, brace=brace))
        return impact if impact.in_scope else None


@dataclass(frozen=True)
class StrikeTarget:
    uuid: str
    name: str
    player: bool


@dataclass(frozen=True)
class HarnFacts:
    """What was true when a strike was rolled.

    A manual damage roll has no `target`, and only a block that held has a `blocker`.
    """

    rules: HarnRules
    blow: Blow
    brace: Brace
    stumble_target: int
    attacker: Wielder
    target: StrikeTarget | None
    blocker: Wielder | None


def holds_a_hit(hold: Hold, on_a_player: bool) -> bool:
    """Whether a hit waits for the GM. Any wound calls for a Shock roll, so any may drop."""
    return hold == "always" or (hold == "dropping" and on_a_player)


def _wielder(fighter: HarnFighter, weapon: HarnWeapon) -> Wielder:
    creature = fighter.creature
    return Wielder(
        uuid=creature.uuid,
        name=creature.name,
        player=creature.player,
        weapon=weapon,
        striker=None if fighter.exempt else fighter.striker,
        weight_notes=fighter.notes,
    )


def read_facts(world: HarnWorld, report: Report) -> HarnFacts:
    blow = world.reader.read_attack(report.attack)
    fighter = HarnFighter.of(world, report.attacker)
    # A thrown spear has the name of the one that is thrust.
    thrown = HarnWeapon(blow.weapon, kind="missile")
    attacker = _wielder(fighter, thrown if blow.missile else fighter.sheet.weapon(blow.weapon))
    target = next(iter(report.targets), None)
    blocker = None
    if blow.block and target:
        defender = HarnFighter.of(world, target)
        blocker = _wielder(defender, defender.sheet.weapon(blow.block.weapon))
    # A beast's claw still strains the blade of a person who blocks it.
    strained = blocker and blow.block and blow.block.breakage and blocker.impact(fighter.rules)
    # Holds and secrecy cover the hits that the rule leaves alone, too.
    held = holds_a_hit(world.settings.hold, target is not None and target.player)
    withheld = blow.dice and (held or world.settings.secrecy == "words")
    if not (attacker.impact(fighter.rules) or strained or withheld):
        raise HandBack("The Strength Damage Modifier does not cover this strike.", expected=True)
    return HarnFacts(
        rules=fighter.rules,
        blow=blow,
        brace=report.declared[0].brace if report.declared else "none",
        stumble_target=fighter.sheet.stumble_target,
        attacker=attacker,
        target=StrikeTarget(target.uuid, target.name, target.player) if target else None,
        blocker=blocker,
    )
