"""The requests of `heft resolve` and `heft odds`, and their values for the rules."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, Field

from heft.rules.d20 import Attacker, Kind, Share, Target
from heft.rules.settings import D20Rules, HarnRules
from heft.rules.strength import Brace, Strike, StrikeKind, Striker
from heft.script.fields import (
    Amount,
    AnyCase,
    DiceText,
    Face,
    Height,
    Material,
    Name,
    NoBoolean,
    Number,
    Percent,
    PercentFace,
    SizeName,
    Strict,
    Weight,
    fold,
    read_as,
)
from heft.script.lines import BadRequest
from heft.sheets.formula import Formula, weapon_dice
from heft.sheets.measures import MAX_LEGS
from heft.sheets.traits import abilities_named, read_traits
from heft.sheets.weights import Body, Build, weigh

MAX_ATTACKS = 40
MAX_FEATS = 200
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
    material: Material | None = None
    race: Name | None = None
    size: SizeName | None = None
    legs: Annotated[int, Field(ge=0, le=MAX_LEGS)] | None = None
    dex_mod: Number = 0
    bab: Number = 0
    feats: Annotated[list[Name], Field(max_length=MAX_FEATS)] | None = None
    speed: Amount = 30
    moved: Amount = 0
    grappling: bool = False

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
        body = self.body()
        return Attacker(
            pounds=body.pounds,
            legs=body.legs,
            dex_mod=self.dex_mod,
            bab=self.bab,
            traits=read_traits((), abilities_named(self.feats or ())),
            speed=self.speed,
            moved=self.moved,
            grappling=self.grappling,
        )


class TargetFields(Strict):
    ac: Number
    crit_immune: bool = False
    miss_chance: Percent = 0
    fortification: Percent = 0
    images: Annotated[int, Field(ge=0, le=MAX_IMAGES)] = 0
    image_ac: Number = Target.image_ac

    def value(self) -> Target:
        return Target(**self.model_dump(include=set(TargetFields.model_fields)))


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


class RolledAttack(AttackFields):
    natural: Face
    total: Number
    dice: WeaponDice | None = None
    extra: Number = 0


class UnrolledAttack(AttackFields):
    to_hit: Number
    dice: WeaponDice
    extra: DiceText = Formula((), 0)


_Attack = TypeVar("_Attack")
Routine = Annotated[list[_Attack], Field(max_length=MAX_ATTACKS)]


class D20Request(Strict):
    game: Annotated[Literal["d20"], AnyCase]
    rules: Annotated[D20Rules, read_as(D20Rules)] = D20Rules()
    attacker: AttackerFields = Field(default_factory=AttackerFields)


class ResolveRequest(D20Request):
    target: TargetFields
    attacks: Routine[RolledAttack]


class OddsTargetFields(TargetFields):
    hp: Number | None = None


class EnemyFields(Strict):
    against_ac: Number
    attacks: Routine[UnrolledAttack]


class OddsRequest(D20Request):
    target: OddsTargetFields
    attacks: Routine[UnrolledAttack]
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
    weapon: Amount = 0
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
