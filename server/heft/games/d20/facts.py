"""The facts of a d20 routine, fixed when it is reported, so that nothing later rewrites them."""

from dataclasses import replace
from typing import Annotated, Literal

from heft import labels
from heft.games.d20 import invisibility, riding
from heft.games.d20.defence import still_prone_from
from heft.games.d20.fighters import D20Fighter
from heft.games.d20.settings import D20World
from heft.protocol.effects import OMITTED_IF_EMPTY, Frozen
from heft.protocol.messages import Declared, Place, Point, Purpose, Report
from heft.referee import history
from heft.referee.turns import Turn
from heft.rules import arms, base_damage
from heft.rules.d20 import Attack, Attacker, Target
from heft.rules.damage_types import MATERIALS
from heft.rules.defences import Weapon
from heft.rules.dice import Dice
from heft.rules.settings import D20Rules
from heft.rules.spells import Spell
from heft.sheets.d20 import Swing, Use
from heft.sheets.measures import feet_per_unit
from heft.sheets.raw import HandBack

GONE = "The attacker has been deleted, so its weight is unknown."
# All that is known of an attacker that has been deleted.
_NO_SHEET = Target(ac=0)
_NOTHING_SAID = Declared()
_SAID_OF_A_SPELL = {"target", "cover", "flat_footed", "touch", "sneak", "no_sneak"}

AttackPurpose = Literal[Purpose, "coup_de_grace"]


class Roll(Frozen):
    """One attack roll.

    `row` is its place on the game system's card. `smite`: the creatures that it smites.
    `target`: the one of several that the roller chose for it.
    """

    label: str
    attack: Attack
    purpose: AttackPurpose
    row: int
    smite: tuple[str, ...] = ()
    target: str | None = None


class D20Facts(Frozen):
    """What was true when a routine was rolled.

    uuid, actor: the attacker's own, and that of the actor which its unlinked copies share.
    aimed: whom the roller had targeted.
    floored: still prone from a fall that Heft gave.
    token_status: Heft sets the status of the creatures that it hits.
    counts_as: what the attacker is to a target's situational bonuses.
    full_attack: it is several attacks, or follows such a roll in the same turn.
    same_invisibility: the attacker has not been seen since its last attack.
    name_hidden: the attacker's token shows its name to no player.
    routine, grab, claw, fighting_defensively, combat_expertise, spell: as its `Use` has them.
    """

    rules: D20Rules
    uuid: str
    actor: str
    attacker: Attacker
    player: bool
    weight_notes: tuple[str, ...]
    sneak: Dice | None
    place: Place | None
    heading: Point | None
    prone: bool
    floored: bool
    weapon: str
    charge: bool
    rolls: tuple[Roll, ...]
    aimed: tuple[str, ...]
    token_status: bool = False
    counts_as: frozenset[str] = frozenset()
    full_attack: bool = False
    same_invisibility: bool = False
    routine: str = ""
    grab: bool = False
    claw: bool = False
    fighting_defensively: int = 0
    combat_expertise: int = 0
    name_hidden: bool = False
    spell: Annotated[Spell | None, OMITTED_IF_EMPTY] = None

    def aim_of(self, roll: Roll) -> str | None:
        """Whom the roller meant this attack for, if that can be told."""
        if roll.target in self.aimed:
            return roll.target
        return self.aimed[0] if len(self.aimed) == 1 else None


def _said(report: Report, swing: Swing) -> Declared:
    """What the roller declared. For a spell, nothing that is a weapon's alone counts."""
    said = report.declared[swing.row] if swing.row < len(report.declared) else _NOTHING_SAID
    if swing.attack.weapon.spell:
        return Declared(purpose="ordinary", **said.model_dump(include=_SAID_OF_A_SPELL))
    return said


def _weapon(attack: Attack, said: Declared, use: Use, wielder: Target, own_turn: bool) -> Weapon:
    weapon = attack.weapon
    if said.material and attack.ranged:
        others = tuple(quality for quality in weapon.qualities if quality not in MATERIALS)
        weapon = replace(weapon, qualities=others).also(said.material.replace(" ", "_"))
    if said.ghost_touch:
        weapon = weapon.also("ghost_touch")
    # A second shot in one's own turn makes a full attack, whatever button rolled the first.
    return arms.armed(weapon, wielder, attack.ranged, own_turn, use.focused)


def _roll(
    swing: Swing, said: Declared, use: Use, wielder: Target, own_turn: bool, rules: D20Rules
) -> Roll:
    attack, damage = swing.attack, swing.attack.damage
    if swing.repeats and not base_damage.covers(rules, attack):
        damage = replace(damage, extras=damage.extras + swing.repeats)
    declared_times = 1 if attack.ranged else riding.damage_multiplier(said, use, wielder.traits)
    attack = replace(
        attack,
        damage=damage,
        commit=said.commit,
        flat_footed=said.flat_footed,
        touch=attack.touch or said.touch,
        cover=said.cover,
        sneak_choice=said.sneak_choice,
        weapon=_weapon(attack, said, use, wielder, own_turn),
        times=max(attack.times, declared_times),
    )
    purpose: AttackPurpose = said.purpose or ("ordinary" if own_turn else "opportunity")
    # It takes the whole round, so it is one blow however many the sheet rolls.
    if said.coup_de_grace and swing is use.swings[0]:
        purpose = "coup_de_grace"
    smite = said.smite if rules.edition == "pathfinder" else ()
    return Roll(
        label=swing.label,
        attack=attack,
        purpose=purpose,
        row=swing.row,
        smite=smite,
        target=said.target,
    )


def _attacker(
    world: D20World, fighter: D20Fighter, said: Declared, moved: int, turn: Turn
) -> Attacker:
    attacker = fighter.attacker(moved)
    if not (said.mounted or attacker.traits.invisibility):
        return attacker
    # Its attacks of this turn are counted as the routine is walked, since they can be undone.
    traits = invisibility.as_known(world, fighter.creature.uuid, attacker.traits, turn.first)
    return replace(attacker, traits=traits, mount_speed=riding.mount_speed(world, said))


def _is_full_attack(world: D20World, attacker: str, use: Use, turn: Turn) -> bool:
    if use.spell:
        return False
    if len(use.swings) > 1 or use.routine:
        return True
    # The bite after the claws. Only out of turn does it matter enough to look.
    return turn.out_of_turn and any(
        one.full_attack for one in history.in_turn(world, attacker, turn)
    )


def read_facts(world: D20World, report: Report, turn: Turn) -> D20Facts:
    use, uuid = world.reader.read_attack(report.attack), report.attacker.uuid
    # An attacker that has been deleted since comes without a sheet.
    creature = report.attacker if report.attacker.sheet else world.creatures.get(uuid)
    fighter = D20Fighter.of(world, creature) if creature else None
    rules = fighter.rules if fighter else world.settings.rules(world.reader.EDITION)
    if use.spell and rules.spells == "system":
        raise HandBack("Spells are left to the game system.", expected=True)
    wielder = fighter.sheet.target if fighter else _NO_SHEET
    full_attack = _is_full_attack(world, uuid, use, turn)
    # An attack of opportunity is a single one, so a routine means that the tracker is behind.
    own_turn = full_attack or turn.shares_initiative or not turn.out_of_turn
    rolls = tuple(
        _roll(one, _said(report, one), use, wielder, own_turn, rules) for one in use.swings
    )
    if all(roll.purpose in ("trip", "disarm") and not roll.attack.commit for roll in rolls):
        raise HandBack("Trips and disarms are left to the game system.", expected=True)

    place, notes = report.attacker.place, list(fighter.body.notes if fighter else [GONE])
    scale = feet_per_unit(place.units) if place else None
    if place and report.moved and scale is None:
        notes.append(f"Heft cannot read the scene's unit “{place.units}”, so there is no stumble.")
    # Out of its turn, a token's movement record is still that of its last turn.
    moved = 0 if turn.out_of_turn else round(max(0, report.moved) * (scale or 0))
    said = _said(report, use.swings[0])
    attacker = _attacker(world, fighter, said, moved, turn) if fighter else Attacker()
    return D20Facts(
        rules=rules,
        uuid=uuid,
        actor=report.attacker.actor,
        attacker=attacker,
        player=report.attacker.player,
        weight_notes=(*notes, *labels.feat_notes(attacker)),
        sneak=fighter.sheet.sneak if fighter else None,
        place=place,
        heading=report.heading,
        prone=report.attacker.prone is not None,
        floored=still_prone_from(world, report.attacker) is not None,
        weapon=use.weapon,
        charge=use.charge,
        rolls=rolls,
        aimed=tuple(dict.fromkeys(target.uuid for target in report.targets)),
        token_status=world.settings.token_status,
        counts_as=fighter.sheet.counts_as if fighter else frozenset(),
        full_attack=full_attack,
        same_invisibility=report.away or world.entry(uuid).unseen_attack is not None,
        routine=use.routine,
        grab=use.grab,
        claw=use.claw,
        fighting_defensively=use.fighting_defensively,
        combat_expertise=use.combat_expertise,
        name_hidden=report.attacker.name_hidden,
        spell=use.spell,
    )
