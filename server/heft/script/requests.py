"""The requests of `heft resolve` and `heft odds`, and their values for the rules."""

from dataclasses import replace
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, Field

from heft.rules.arms import armed
from heft.rules.d20 import Attack, Attacker, D20Roll, Damage, Kind, Share, Target
from heft.rules.defences import Defences, Weapon
from heft.rules.settings import D20Rules, Edition, HarnRules
from heft.rules.spells import as_spell
from heft.rules.strength import Brace, Strike, StrikeKind, Striker
from heft.script.fields import (
    AnyCase,
    Conditions,
    CreatureType,
    DiceText,
    Height,
    MaterialText,
    NameList,
    NoBoolean,
    NonNegative,
    PercentFace,
    PrintedLine,
    Properties,
    SizeName,
    SneakDice,
    Strict,
    Text,
    WeaponMaterial,
    Weight,
    fold,
    read_as,
)
from heft.script.lines import BadRequest
from heft.sheets.formula import Formula, weapon_dice
from heft.sheets.measures import MAX_LEGS
from heft.sheets.raw import Face, Name, Number, Percent
from heft.sheets.stat_block import StatBlock, traits_of
from heft.sheets.vocabulary import creature_types, damage_types, qualities, squashed
from heft.sheets.weights import Body, Build, weigh

MAX_ATTACKS = 40
MAX_ENERGIES = 20
MAX_IMAGES = 20
MAX_MULTIPLIER = 10
MAX_STRENGTH = 1_000
MAX_TABLE_DICE = 20


def _deals_damage(formula: Formula) -> Formula:
    if not weapon_dice(formula)[0]:
        raise ValueError("deals no damage, and such a weapon is left to the game system")
    return formula


WeaponDice = Annotated[DiceText, AfterValidator(_deals_damage)]


class AttackerFields(Strict):
    name: Name | None = None
    weight: Weight | None = None
    height: Height | None = None
    material: MaterialText | None = None
    race: Name | None = None
    size: SizeName | None = None
    legs: Annotated[int, Field(ge=0, le=MAX_LEGS)] | None = None
    dex_mod: Number = 0
    bab: Number = 0
    feats: NameList | None = None
    speed: NonNegative = 30
    moved: NonNegative = 0
    grappling: bool = False
    mount_speed: NonNegative | None = None
    conditions: Conditions | None = None
    subtypes: NameList | None = None
    sneak: SneakDice | None = None

    def body(self) -> Body:
        return weigh(
            Build(
                name=self.name or "",
                weight=self.weight,
                height=self.height,
                material=self.material,
                race=self.race,
                size=self.size,
                legs=self.legs,
            )
        )

    def value(self) -> Attacker:
        body, traits = self.body(), traits_of(self.conditions or (), self.feats or ())
        return Attacker(
            pounds=body.pounds,
            legs=body.legs,
            dex_mod=self.dex_mod,
            bab=self.bab,
            traits=traits,
            mount_speed=self.mount_speed,
            speed=self.speed,
            moved=self.moved,
            grappling=self.grappling or traits.has("grappled") or traits.has("pinned"),
        )

    def wielder(self) -> Target:
        """What a weapon can gain from it. Its AC is of no account."""
        defences = Defences(types=creature_types(*self.subtypes or ()))
        return Target(0, traits=traits_of((), self.feats or ()), defences=defences)


class TargetFields(Strict):
    ac: Number
    crit_immune: bool = False
    miss_chance: Percent = 0
    fortification: Percent = 0
    images: Annotated[int, Field(ge=0, le=MAX_IMAGES)] = 0
    image_ac: Number = Target.image_ac

    touch_ac: Number | None = None
    flat_footed_ac: Number | None = None
    combat_expertise: NonNegative = 0
    dex_mod: Number = 0
    conditions: Conditions | None = None
    feats: NameList | None = None
    type: CreatureType | None = None
    subtypes: NameList | None = None
    size: SizeName | None = None
    hp: Number | None = None
    con: NonNegative | None = 10
    dr: Text | None = None
    resist: Text | None = None
    immune: Text | None = None
    vulnerable: Text | None = None
    regeneration: Text | None = None
    hardness: NonNegative = 0
    spell_resistance: PrintedLine = ""

    def value(self, edition: Edition) -> Target:
        block = StatBlock(
            size=self.size,
            kinds=(self.type or "", *(self.subtypes or ())),
            dex_mod=self.dex_mod,
            con=self.con or None,
            dr=self.dr or "",
            resist=self.resist or "",
            immune=self.immune or "",
            vulnerable=self.vulnerable or "",
            regeneration=self.regeneration or "",
            hardness=self.hardness,
            conditions=self.conditions or (),
            feats=self.feats or (),
        )
        armoured = Target(
            self.ac,
            self.touch_ac,
            self.flat_footed_ac,
            crit_immune=self.crit_immune,
            fortification=self.fortification,
            miss_chance=self.miss_chance,
            images=self.images,
            combat_expertise=self.combat_expertise,
        )
        return replace(block.target(edition, armoured), image_ac=self.image_ac)


class AttackFields(Strict):
    """What both commands read of an attack."""

    bonus: Number = 0
    threat: Face = 20
    multiplier: Annotated[int, Field(ge=1, le=MAX_MULTIPLIER)] = 2
    kind: Annotated[Kind, AnyCase] = "melee"
    commit: Annotated[Share, NoBoolean] = 0
    rolled: Number | None = None
    confirmed: bool = False
    balance_roll: Face | None = None
    miss_roll: PercentFace | None = None
    image_roll: Annotated[int, Field(ge=1, le=MAX_IMAGES + 1)] | None = None
    fortification_roll: PercentFace | None = None
    blind_fight_roll: PercentFace | None = None
    types: NameList | None = None
    enhancement: Number = 0
    material: WeaponMaterial | None = None
    properties: Properties | None = None
    ignore_dr: bool = False
    touch: bool = False
    flanking: bool = False
    distance: NonNegative = 5
    times: Annotated[int, Field(ge=1, le=MAX_MULTIPLIER)] = 1
    spell: bool = False
    save: PrintedLine = ""
    spell_resistance: PrintedLine = ""

    def value(
        self, edition: Edition, attacker: AttackerFields, full_attack: bool, roll: D20Roll
    ) -> Attack:
        """The attack on this roll. Its damage has only its types."""
        properties = self.properties or ()
        own = qualities(self.material or "", *properties, mithral_is_silver=edition == "pathfinder")
        attack = Attack(
            roll,
            Damage((), types=damage_types(*self.types or ())),
            threat=self.threat,
            multiplier=self.multiplier,
            kind=self.kind,
            ranged=self.kind == "ranged",
            touch=self.touch,
            commit=self.commit,
            weapon=Weapon(self.enhancement, own, ignores_dr=self.ignore_dr),
            sneak=attacker.sneak,
            flanking=self.flanking,
            distance=self.distance,
            times=self.times,
            seeking="seeking" in map(squashed, properties),
        )
        if self.spell:
            attack = as_spell(attack)
        weapon = armed(attack.weapon, attacker.wielder(), attack.ranged, full_attack)
        return replace(attack, weapon=weapon)


class RolledAttack(AttackFields):
    natural: Face
    total: Number
    dice: WeaponDice | None = None
    extra: Number = 0
    energy: Annotated[dict[Name, NonNegative], Field(max_length=MAX_ENERGIES)] | None = None
    sneak: bool | None = None
    sneak_roll: NonNegative | None = None
    coup_de_grace: bool = False


class UnrolledAttack(AttackFields):
    to_hit: Number
    dice: WeaponDice
    extra: DiceText = Formula((), 0)
    energy: Annotated[dict[Name, DiceText], Field(max_length=MAX_ENERGIES)] | None = None


_Attack = TypeVar("_Attack")
AttackList = Annotated[list[_Attack], Field(max_length=MAX_ATTACKS)]


class D20Request(Strict):
    game: Annotated[Literal["d20"], AnyCase]
    rules: Annotated[D20Rules, read_as(D20Rules)] = D20Rules()
    attacker: AttackerFields = Field(default_factory=AttackerFields)


class ResolveRequest(D20Request):
    target: TargetFields
    attacks: AttackList[RolledAttack]


class EnemyFields(Strict):
    against_ac: Number
    attacks: AttackList[UnrolledAttack]


class OddsRequest(D20Request):
    target: TargetFields
    attacks: AttackList[UnrolledAttack]
    enemy: EnemyFields | None = None


class StrikerFields(Strict):
    strength: Annotated[float, Field(ge=0, le=MAX_STRENGTH)]
    weight: Weight | None = None

    def body(self) -> Body:
        return weigh(Build(weight=self.weight))

    def value(self) -> Striker:
        return Striker(int(self.strength), self.body().pounds)


class StrikeFields(Strict):
    d6: Annotated[int, Field(ge=0, le=MAX_TABLE_DICE)]
    weapon: NonNegative = 0
    kind: Annotated[StrikeKind, AnyCase] = "weapon"
    brace: Annotated[Brace, AnyCase] = "none"

    def value(self) -> Strike:
        return Strike(**dict(self))


class HarnRequest(Strict):
    game: Annotated[Literal["harn"], AnyCase]
    rules: Annotated[HarnRules, read_as(HarnRules)] = HarnRules()
    attacker: StrikerFields
    strike: StrikeFields


_D20 = TypeVar("_D20", bound=D20Request)


def read_request(fields: dict[str, Any], d20: type[_D20]) -> _D20 | HarnRequest:
    """`d20` is the command's own form of a d20 request. Raises BadRequest."""
    match fold(fields.get("game")):
        case "d20":
            return d20.read(fields)
        case "harn":
            return HarnRequest.read(fields)
    raise BadRequest("game: should be 'd20' or 'harn'")
