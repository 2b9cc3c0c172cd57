"""Every spell and power of the real system that has an attack roll, cast, stamped and read.

What to expect is taken from each spell's printed text. Every d20 shows 20 and every other die 2.
"""

import pytest

from heft.sheets.raw import HandBack
from heft.sheets.systems import d35e
from tests.foundry.systems.d35e import actors, play

LEVELS = (3, 7, 11, 30)
WAND_LEVEL = 9
CAST_EVERYTHING = """async (actor, levels, wandLevel) => {
  const { adapter } = await import("/modules/heft/module/adapter.js");
  const converters = await import("/systems/D35E/module/item/converters/consumable.js");
  const { rayCount } = await import("/modules/heft/module/systems/d35e/spells.js");
  let card;
  Hooks.on("preCreateChatMessage", (message) => {
    card = message;
    return false;
  });
  const cast = async (data) => {
    const item = new CONFIG.Item.documentClass(data, { parent: actor });
    const twos = [3, 4, 6, 8].map((faces) => [`d${faces}`, Array(300).fill(2)]);
    standIn.scriptDice([], { d20: Array(8).fill(20), ...Object.fromEntries(twos) });
    card = null;
    const options = { skipDialog: true, temporaryItem: true };
    const { roll } = await item.uses.useAttack(options, actor, true);
    await roll;
    const stamp = card?.flags.heft?.stamp;
    if (stamp && rayCount(item, actor) !== stamp.declared.length) {
      throw new Error(`The dialog would miscount the rays of ${item.name}`);
    }
    return stamp ? adapter.attack(card, stamp) : null;
  };
  const found = { entries: 0, castings: {}, mended: [] };
  for (const name of ["spells", "powers", "spelllike"]) {
    const pack = game.packs.get(`D35E.${name}`);
    for (const { _id, system } of await pack.getIndex({ fields: ["system.actionType"] })) {
      found.entries++;
      if (!/^(mwak|rwak|msak|rsak|summonWeapon)$/.test(system?.actionType)) continue;
      const data = (await pack.getDocument(_id)).toObject();
      // Some formulas lack a bracket or an @, without which the stand-in cannot roll them.
      for (const part of data.system.damage.parts) {
        const mended = part[0].replace(/^min.*(?=d6$)/, "($&)").replace("*critMult", "*@critMult");
        if (mended !== part[0]) found.mended.push(data.name);
        part[0] = mended;
      }
      const castings = (found.castings[data.name] = []);
      for (const clOffset of data.system.damage.parts.length ? levels : levels.slice(-1)) {
        const system = { ...structuredClone(data.system), clOffset };
        castings.push({ level: clOffset, raw: await cast({ ...data, system }) });
      }
      if (!data.system.damage.parts.length) continue;
      const wand = await converters.ItemConsumableConverter.toConsumable(data, "wand", wandLevel);
      castings.push({ level: wandLevel, raw: await cast(wand) });
    }
  }
  return found;
}"""


def printed(count, sides, flat, energy, save=None, *, rays=1, resistible=True, ranged=False):
    rolled = 2 * count + flat
    return {
        "dice": f"{count}d{sides}" if count else "",
        "bonus": flat,
        "rolled": (rolled, 2 * rolled),
        "types": (energy,),
        "rays": rays,
        "ranged": ranged,
        "save": save,
        "resistible": resistible,
    }


def ray(count, sides, energy, save=None, **more):
    return printed(count, sides, 0, energy, save, ranged=True, **more)


def inflict(count, most):
    return lambda level: printed(count, 8, min(level, most), "negative", "will")


RESOLVED = {
    "Acid Arrow": lambda level: ray(2, 4, "acid", resistible=False),
    "Acid Splash": lambda level: ray(1, 3, "acid", resistible=False),
    # The printed power allows no resistance. Its entry says that it does, so the GM is asked.
    "Crystal Shard": lambda level: ray(1, 6, "piercing"),
    "Disrupt Undead": lambda level: ray(1, 6, "positive"),
    "Polar Ray": lambda level: ray(min(level, 25), 6, "cold"),
    "Ray of Frost": lambda level: ray(1, 3, "cold"),
    "Scorching Ray": lambda level: ray(4, 6, "fire", rays=min(3, 1 + (level - 3) // 4)),
    "Shocking Grasp": lambda level: printed(min(level, 5), 6, 0, "electricity"),
}
WAIT_FOR_A_SAVE = {
    "Blight": lambda level: printed(min(level, 15), 6, 0, "untyped_energy", "fortitude"),
    "Chill Touch": lambda level: printed(1, 6, 0, "negative", "fortitude"),
    "Disintegrate": lambda level: ray(min(2 * level, 40), 6, "untyped_energy", "fortitude"),
    "Inflict Minor Wounds": lambda level: printed(0, 0, 1, "negative", "will"),
    "Inflict Light Wounds": inflict(1, 5),
    "Inflict Moderate Wounds": inflict(2, 10),
    "Inflict Serious Wounds": inflict(3, 15),
    "Inflict Critical Wounds": inflict(4, 20),
}
LEFT_ALONE = {
    # No hit point damage.
    *("Dimensional Anchor", "Energy Drain", "Enervation", "Ray of Enfeeblement"),
    *("Ray of Exhaustion", "Temporal Stasis", "Touch of Fatigue"),
    # An area, or many creatures with no attack roll in the printed spell.
    "Meteor Swarm",
    *(f"Inflict {grade} Wounds, Mass" for grade in ("Light", "Moderate", "Serious", "Critical")),
    # The roll is not simply what the target takes.
    *("Energy Ray", "Harm", "Searing Light", "Slay Living"),
    # It conjures a weapon, which attacks later.
    "Spiritual Weapon",
}


def as_read(raw, level):
    """None for a spell that is left to the system without a word."""
    if raw is None:
        return None
    try:
        use = d35e.read_attack(raw)
    except HandBack as reason:
        return None if reason.expected else str(reason)
    attack = use.swings[0].attack
    damage = attack.damage
    assert all(swing.attack.damage == damage for swing in use.swings)
    assert (attack.touch, attack.threat, attack.multiplier) == (True, 20, 2)
    assert (attack.confirmation.natural, damage.extras, use.spell.caster_level) == (20, (), level)
    return {
        "dice": "+".join(map(str, damage.dice)),
        "bonus": damage.bonus,
        "rolled": (damage.rolled, damage.rolled_critical),
        "types": damage.types,
        "rays": len(use.swings),
        "ranged": attack.ranged,
        "save": use.spell.save and use.spell.save.kind,
        "resistible": use.spell.resistible,
    }


@pytest.mark.real_only("It reads the system's compendiums")
def test_every_spell_and_power_with_an_attack_roll(new_game):
    game = new_game("D35E")
    caster = game.world.add_actor(**actors.character("Caster"))
    game.world.add_token(caster, linked=True)
    gm = game.open_gm()
    game.configure(spells="rolled")
    play.ready(gm)
    found = gm.run(CAST_EVERYTHING, caster, LEVELS, WAND_LEVEL)

    taken = RESOLVED | WAIT_FOR_A_SAVE
    assert (found["entries"], set(found["castings"])) == (1179, {*taken, *LEFT_ALONE})
    mass = {f"Inflict {grade} Wounds, Mass" for grade in ("Light", "Moderate", "Serious")}
    assert set(found["mended"]) == {"Blight", "Polar Ray", "Shocking Grasp", *mass}
    misread = [
        (name, one["level"], read)
        for name, castings in found["castings"].items()
        for one in castings
        if (read := as_read(one["raw"], one["level"]))
        != (taken[name](one["level"]) if name in taken else None)
    ]
    assert misread == []
