"""A player's fighter against one of the GM's monsters, each targeting the other.

Fighter: longsword +10/+5 for 1d8+4, AC 18, 200 hit points, 200 lb (so +2 at 100%).
Ogre: greatclub +8 for 2d8+7, AC 16, 100 hit points, 600 lb as published (+10), Dexterity −1.
"""

import re

from heft.sheets.systems import d35e
from tests.foundry.systems.d35e import actors, items, play

READ_SHEET = """async ({ actor }) => {
  const { adapter } = await import("/modules/heft/module/adapter.js");
  return adapter.sheet(actor, true);
}"""


def fighter(*gear, **figures):
    usual = {"strength": 18, "bab": 6, "hp": 200, "ac": 18, "weight": "200 lb"}
    return actors.character("Fighter", *(gear or [items.longsword()]), **usual | figures)


def ogre(*gear, **figures):
    usual = {"size": "lg", "strength": 21, "dex": 8, "bab": 4, "hp": 100, "ac": 16}
    club = items.weapon("Greatclub", "1d10", "B", subtype="2h")
    return actors.npc("Ogre", *(gear or [club]), creature_type="giant", **usual | figures)


def dummy(**figures):
    """Something to hit: the fighter's 10 has a margin of 4, which deals the longsword's 8 + 4."""
    return actors.npc("Dummy", **{"hp": 100, "ac": 16} | figures)


class Duel:
    def __init__(self, game, hero, monster, first):
        self.game, self.world, self.server = game, game.world, game.server
        hero = self.world.add_actor(**(hero or fighter()), owner="player")
        self.monster_actor = self.world.add_actor(**(monster or ogre()))
        self.fighter = self.world.add_token(hero, at=(8, 4), linked=True, disposition=1)
        self.monster = self.add_monster((6, 4))
        order = [self.fighter, self.monster]
        if first:
            self.combat = self.world.add_combat(*(order if first == "fighter" else order[::-1]))

    def add_monster(self, at):
        return self.world.add_token(self.monster_actor, at=at, size=2, disposition=-1)

    def open(self):
        self.gm, self.player = self.game.start()
        self.player.target(self.monster)
        self.gm.target(self.fighter)
        self.game.settle()
        return self

    def _attributes(self, token):
        return self.world.stored_actor(token)["system"]["attributes"]

    def sheet(self, token):
        """As the adapter reports it and the server reads it."""
        return d35e.read_sheet(self.gm.run(READ_SHEET, token))

    def hp(self, token, pool="value"):
        return self._attributes(token)["hp"][pool]

    def ac(self, token, kind="normal"):
        return self._attributes(token)["ac"][kind]["total"]

    def conditions(self, token):
        return {name for name, on in self._attributes(token)["conditions"].items() if on}

    def effects(self, token):
        """The token's icons: a condition's by its id, a buff's by its name."""
        effects = self.world.stored_actor(token)["effects"]
        return {next(iter(effect["statuses"]), effect["name"]) for effect in effects}

    def item(self, token, name):
        stored = self.world.stored_actor(token)["items"]
        return next((item for item in stored if item["name"].startswith(name)), None)

    def change(self, token, path, value):
        change = {f"system.{path}": value}
        self.gm.run("(token, change) => token.actor.update(change)", token, change)
        self.game.settle()

    def turn(self, step="nextTurn"):
        self.gm.run("(combat, step) => combat[step]()", self.combat, step)
        self.game.settle()

    def _resolved(self, cards):
        return [self.game.resolved(card["id"]) for card in cards]

    def swing(self, *d20, item="Longsword", fields=None, **more):
        """The fighter's attack through the dialog, resolved. Gives the message's id."""
        cards = play.roll(self.player, self.fighter, item, fields or {}, d20=list(d20), **more)
        return self._resolved(cards)[0]

    def lands(self, token, *d20, dice=(), **swing):
        """The hit points that the fighter's attack takes off this token. `dice` are Heft's own."""
        self.player.target(token)
        self.server.dice(*dice)
        before = self.hp(token)
        self.key = self.swing(*d20, **swing)
        return before - self.hp(token)

    def maul(self, *d20, item="Greatclub", cards=1, balance=()):
        """The monster's attack with the dialog skipped, resolved. Gives each message's id."""
        self.server.dice(*balance)
        return self._resolved(play.roll(self.gm, self.monster, item, cards=cards, d20=list(d20)))

    def dialog(self, tab, token, item, **dice):
        """Opens the system's dialog, and gives Heft's controls in it."""
        self._cards_before = len(play.attack_cards(tab))
        play.use(tab, token, item, dialog=True, **dice)
        return tab.page.locator(f"{play.DIALOG} .heft-declare")

    def answered(self, tab, cards=1):
        """The ids of the cards since `dialog`, resolved."""
        self.world.until(lambda: len(play.attack_cards(tab)) == self._cards_before + cards)
        return self._resolved(play.attack_cards(tab)[self._cards_before :])

    def hud(self, tab, token, name):
        tab.open_hud(token).get_by_role("button", name=name, exact=True).click()

    def results(self, *keys):
        cards = (self.game.card(self.player, key) for key in keys)
        return [text for card in cards for text in card.locator(".heft-result").all_inner_texts()]

    def damage(self, *keys):
        cards = (self.game.card(self.player, key) for key in keys)
        return [int(n) for card in cards for n in card.locator(".heft-damage").all_inner_texts()]

    def text(self, key, tab=None):
        return " ".join(self.game.card(tab or self.player, key).text_content().split())

    def ac_met(self, key):
        """The AC in the working on the GM's card."""
        return int(re.search(r"Against\s*(\d+)", self.text(key, self.gm))[1])
