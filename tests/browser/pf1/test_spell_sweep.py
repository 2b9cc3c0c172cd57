"""Every spell of the real compendium that has an attack roll, cast at several caster levels.

Each is rolled by the system, stamped by the adapter and read. Each die shows its highest face, so
every attack threatens. What to expect is from each spell's printed text.
"""

from typing import NamedTuple

import pytest

from heft.sheets.raw import HandBack
from heft.sheets.systems import pf1
from tests.foundry.systems.pf1 import sheets

pytestmark = pytest.mark.real_only("It sweeps the system's own compendium.")

LEVELS = (3, 7, 11, 20)
WAND_LEVEL = 7
ADD_SPELLS = """async ({ actor }, cl) => {
  const pack = game.packs.get("pf1.spells");
  const index = await pack.getIndex({ fields: ["system.actions"] });
  const isAttack = ({ actionType }) => /^[mrt](wak|sak|cman)$/.test(actionType);
  const items = [];
  for (const { _id } of index.filter(({ system }) => system?.actions?.some(isAttack))) {
    const spell = await pack.getDocument(_id);
    items.push(foundry.utils.mergeObject(spell.toObject(), {
      system: { spellbook: "primary", atWill: true },
    }));
    for (const kind of ["wand", "scroll"]) {
      const stored = { ...spell.toObject(), cl, sl: 1 };
      const made = await CONFIG.Item.documentClasses.spell.toConsumable(stored, kind);
      items.push({ ...made, name: spell.name });
    }
  }
  await actor.createEmbeddedDocuments("Item", items);
}"""
CAST_ALL = """async (token, type, level) => {
  const { adapter } = await import("/modules/heft/module/adapter.js");
  const { actor } = token;
  await actor.update({ "system.attributes.spells.spellbooks.primary.cl.formula": `${level}` });
  let stamp;
  // No card is posted: drawing them all would take minutes.
  const hook = Hooks.on("pf1PreDisplayActionUse", ({ shared }) => {
    stamp = shared.chatData.flags?.heft?.stamp ?? null;
    return false;
  });
  const castings = [];
  for (const item of actor.itemTypes[type]) {
    for (const action of item.actions.filter((one) => one.hasAttack)) {
      const highest = (faces) => [`d${faces}`, Array(300).fill(faces)];
      standIn.scriptDice([], Object.fromEntries([3, 4, 6, 8, 10, 20].map(highest)));
      stamp = undefined;
      const options = { measureTemplate: false };
      await item.use({ actionId: action.id, token, skipDialog: true, cost: 0, options });
      if (stamp === undefined) throw new Error(`${item.name} was not cast`);
      castings.push([item.name, stamp && adapter.attack({ actionSource: action }, stamp)]);
    }
  }
  Hooks.off("pf1PreDisplayActionUse", hook);
  return castings;
}"""


class Printed(NamedTuple):
    """`kind` is the damage's type, and `save` the saving throw's."""

    count: int
    sides: int
    kind: str
    bonus: int = 0
    rays: int = 1
    save: str | None = None
    resistible: bool = True
    touch: bool = True
    nonlethal: bool = False


def printed(level):
    """The spells that Heft resolves, or holds for the GM. All others must be left alone."""
    grades = enumerate(("Light", "Moderate", "Serious", "Critical"), start=1)
    wounds = {
        f"{verb} {grade} Wounds": Printed(dice, 8, energy, min(level, 5 * dice), save="will")
        for dice, grade in grades
        for verb, energy in (("Cure", "positive"), ("Inflict", "negative"))
    }
    return wounds | {
        "Acid Arrow": Printed(2, 4, "acid", resistible=False),
        "Acid Splash": Printed(1, 3, "acid", resistible=False),
        "Cosmic Ray": Printed(min(level, 20), 6, "untyped_energy", save="fortitude"),
        "Disintegrate": Printed(min(2 * level, 40), 6, "untyped_energy", save="fortitude"),
        "Disrupt Undead": Printed(1, 6, "positive"),
        "Frigid Touch": Printed(4, 6, "cold"),
        "Heatstroke": Printed(1, 4, "untyped_energy", save="fortitude", nonlethal=True),
        "Jolt": Printed(1, 3, "electricity", resistible=False),
        "Polar Ray": Printed(min(level, 25), 6, "cold"),
        "Produce Flame": Printed(1, 6, "fire", min(level, 5)),
        "Ray of Frost": Printed(1, 3, "cold"),
        "Scorching Ray": Printed(4, 6, "fire", rays=min(3, 1 + (level - 3) // 4)),
        "Shocking Grasp": Printed(min(level, 5), 6, "electricity"),
        "Slay Living": Printed(12, 6, "untyped_energy", level, save="fortitude"),
        "Snowball": Printed(min(level, 5), 6, "cold"),
    }


def as_read(raw):
    """What Heft makes of one casting, or None if it leaves it alone."""
    if raw is None:
        return None
    try:
        use = pf1.read_attack(raw)
    except HandBack as reason:
        if reason.expected:
            return None
        raise
    attack = use.swings[0].attack
    damage, save = attack.damage, use.spell.save
    assert all(swing.attack.damage == damage for swing in use.swings)
    ((dice,), (kind,)) = damage.dice, damage.types
    whole = dice.maximum + damage.bonus
    assert (damage.rolled, damage.rolled_critical, damage.extras) == (whole, 2 * whole, ())
    assert not save or save.dc >= 10
    return Printed(
        *(dice.count, dice.sides, kind, damage.bonus, len(use.swings)),
        *(save and save.kind, use.spell.resistible, attack.touch, damage.nonlethal),
    )


def test_no_spell_wand_or_scroll_is_misread(duel):
    t = duel(sheets.with_caster_level(sheets.creature(), 1), first=None)
    t.game.configure(spells="rolled")
    t.player.run(ADD_SPELLS, t.fighter, WAND_LEVEL)
    for item_type, level in (*(("spell", one) for one in LEVELS), ("consumable", WAND_LEVEL)):
        castings = t.player.run(CAST_ALL, t.fighter, item_type, level)
        assert len({name for name, _ in castings}) == 82
        read = {(name, as_read(raw)) for name, raw in castings}
        assert {(name, one) for name, one in read if one} == set(printed(level).items())
