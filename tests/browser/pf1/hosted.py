"""A duel on a Foundry whose writes are slow: long routines, and many attacks at once."""

from tests.foundry.systems.pf1 import sheets

OGRE_HP = 1000
# A 9 hits AC 17 by 2, for 4 + 2 and Strength's 4.
NATURAL, DAMAGE = 9, 10

_COPY = """async (id, count, heft) => {
  const { _id, timestamp, ...roll } = game.messages.get(id).toObject();
  roll.flags.heft = { stamp: roll.flags.heft.stamp, ...heft };
  const copies = Array.from({ length: count }, () => structuredClone(roll));
  return (await Promise.all(copies.map((copy) => ChatMessage.create(copy)))).map(({ id }) => id);
}"""


def six_armed():
    """The duel's two sheets. The fighter's Claws strike six times at +10, and the Sword once."""
    claws, sword = (
        sheets.weapon(name, count=count) for name, count in (("Claws", 6), ("Sword", 1))
    )
    return sheets.creature(claws, sword, strength=18, bab=6), sheets.ogre(hp=OGRE_HP)


def roll_again(tab, key, count, missed=False):
    """Posts that many more of one attack, all at once. `missed` ones are as if Heft was away."""
    heft = {"returned": {"why": "Heft is away.", "away": True}} if missed else {}
    return tab.run(_COPY, key, count, heft)


def is_hit(write):
    return "offset" in str(write.data)


def is_card(write):
    return write.type == "ChatMessage" and "heft-card" in str(write.data)
