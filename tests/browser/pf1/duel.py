"""A player's fighter against the GM's ogre, each targeting the other.

Fighter: longsword +10/+5 for 1d8+4, AC 18, 50 hit points, 200 lb.
Ogre: greatclub +7 for 2d8+7, AC 17, 30 hit points, 650 lb (so +10 at 100%), Dexterity −1.
"""

from functools import partial

from tests.foundry.systems.pf1 import play, sheets, stock


class Duel:
    def __init__(self, game, fighter, ogre, first, ogre_at):
        self.game, self.world, self.server = game, game.world, game.server
        # A sheet that holds compendium entries is a function, given the way to look them up.
        fighter, ogre = (
            sheet(partial(stock.entry, self.world)) if callable(sheet) else sheet
            for sheet in (fighter, ogre)
        )
        hero = self.world.add_actor("Fighter", owner="player", **(fighter or sheets.fighter()))
        self.ogre_actor = self.world.add_actor(**{"name": "Ogre", **(ogre or sheets.ogre())})
        self.fighter = self.world.add_token(hero, at=(8, 4), linked=True, disposition=1)
        self.ogre = self.add_ogre(ogre_at)
        order = [self.fighter, self.ogre]
        if first:
            self.combat = self.world.add_combat(*(order if first == "fighter" else order[::-1]))

    def add_ogre(self, at, **fields):
        return self.world.add_token(self.ogre_actor, at=at, size=2, disposition=-1, **fields)

    def open(self):
        self.gm, self.player = self.game.start()
        self.player.target(self.ogre)
        self.gm.target(self.fighter)
        self.game.settle()
        return self

    def hp(self, token, pool="value"):
        return play.hit_points(self.gm, token)[pool]

    def ac(self, token):
        return play.armor_class(self.gm, token)["normal"]

    def is_prone(self, token):
        return "prone" in play.conditions(self.gm, token)

    def square(self, token):
        stored = self.world.stored(token)
        return stored["x"] / 100, stored["y"] / 100

    def move(self, token, x, y):
        self.gm.run("(token, x, y) => token.move({ x: x * 100, y: y * 100 })", token, x, y)

    def set_hp(self, token, value):
        change = "(token, value) => token.actor.update({ 'system.attributes.hp.value': value })"
        self.gm.run(change, token, value)
        self.game.settle()

    def turn(self, step="nextTurn"):
        self.gm.run("(combat, step) => combat[step]()", self.combat, step)
        self.game.settle()

    def swing(self, *d20, item=None, **dice):
        """The fighter's single attack, resolved. Gives the message's id."""
        dialog = play.open_dialog(self.player, self.fighter, item)
        return self.game.resolved(dialog.single({"d20": list(d20), **dice}))

    def full_attack(self, *d20, item=None, **dice):
        key = play.attack(self.player, self.fighter, item, dice={"d20": list(d20), **dice})
        return self.game.resolved(key)

    def smash(self, *d20, share=0, balance=(), item=None, charge=False, token=None):
        """The ogre's attack through the dialog, resolved."""
        self.server.dice(*balance)
        dialog = play.open_dialog(self.gm, token or self.ogre, item)
        # What an earlier roll of this turn committed has carried on.
        for carried in dialog.form.locator(".heft-stakes[aria-pressed=true]").all():
            carried.click()
        if share:
            dialog.form.locator(f'.heft-stakes:has(strong:text-is("{share}%"))').click()
        if charge:
            dialog.set("charge")
        return self.game.resolved(dialog.full({"d20": list(d20)}))

    def results(self, key, tab=None):
        return self.game.card(tab or self.player, key).locator(".heft-result").all_inner_texts()

    def text(self, key, tab=None):
        return " ".join(self.game.card(tab or self.player, key).text_content().split())
