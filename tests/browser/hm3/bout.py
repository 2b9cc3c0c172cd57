"""A player's fighter against the GM's guard.

Both have a sword (impact 5, quality 11), a dagger (impact 4) and a fist, and stumble above 11.
Unless a test says otherwise they have Strength 11 and weigh 150 lb, so the rule changes nothing.
"""

from tests.foundry.systems.hm3 import play
from tests.foundry.systems.hm3.sheets import character, fist, weapon


def person(name, *, quality=11, gear=(), **figures):
    sword, dagger = weapon("Sword", edged=5, quality=quality), weapon("Dagger", piercing=4)
    return character(name, sword, dagger, fist(), *gear, **figures)


def wiry(name="Fighter", **figures):
    """Strength 27 at 86 lb: +1d4 under the cap of 17, and +1d10 when braced."""
    return person(name, strength=27, weight="86 lb", **figures)


def words(locator):
    return " ".join(locator.inner_text().split())


class Bout:
    def __init__(self, game, fighter, guard, linked):
        self.game, self.world, self.server = game, game.world, game.server
        hero = self.world.add_actor(**(fighter or person("Fighter")), owner="player")
        self.fighter = self.world.add_token(hero, at=(4, 4), linked=linked)
        self.guard = self.add(guard or person("Guard"), at=(5, 4))
        self.combat = self.world.add_combat(self.fighter, self.guard)

    def add(self, sheet, at):
        return self.world.add_token(self.world.add_actor(**sheet), at=at)

    def open(self):
        self.gm, self.player = self.game.start()
        self.game.settle()
        return self

    def sides(self, by):
        """The attacker's tab and token, then the defender's."""
        fighter, guard = (self.player, self.fighter), (self.gm, self.guard)
        return (*fighter, *guard) if by == "fighter" else (*guard, *fighter)

    def attack(self, weapon="Sword", brace=None, by="fighter"):
        """Gives the attack card's id. `brace` is the label of a button in the aim dialog."""
        tab, attacker, _, target = self.sides(by)
        play.start_attack(tab, attacker, target, weapon)
        if brace:
            self.brace(tab, brace)
        return self.posted(lambda: play.answer(tab, "aim"))[0]

    def brace(self, tab, label):
        tab.page.locator(f'.dialog .heft-stakes:has(strong:text-is("{label}"))').click()

    def posted(self, act, count=1):
        """The ids of the system's cards that `act` leads to."""
        known = len(self.system_cards())
        act()
        self.world.until(lambda: len(self.system_cards()) >= known + count)
        self.world.settle()
        return self.system_cards()[known:]

    def system_cards(self):
        return [m["_id"] for m in self.world.messages if "hm3 chat-card" in m["content"]]

    def roll(self, *impact, weapon="Sword", brace=None, by="fighter", defence="dodge", **more):
        """A whole strike by the system. Gives its new cards' ids, the result last."""
        card = self.attack(weapon, brace, by)
        return play.defend(self.sides(by)[2], card, defence, impact=impact, **more)

    def strike(self, *impact, heft=(), **options):
        """A strike, resolved with `heft` as Heft's own dice. Gives the result card's id."""
        self.server.dice(*heft)
        return self.game.resolved(self.roll(*impact, **options)[-1])

    def block(self, breakage=(), **options):
        return self.strike(defence="block", outcome="block", breakage=breakage, **options)

    def left_alone(self, key):
        self.world.until(lambda: self.game.claim(key) == "returned")
        self.game.settle()
        assert self.game.card(self.gm, key).count() == 0
        assert "Heft" not in self.shown(key)
        return key

    def injure(self, key, tab=None):
        """Clicks the injury button, and gives the impact that the system rolled it with."""
        tab = tab or self.gm
        card = play.injure(tab, key)
        self.world.settle()
        return int(self.shown(card, tab).split("Eff Impact: ")[1].split()[0])

    def shown(self, key, tab=None):
        """The system's card, as it is drawn."""
        return words((tab or self.player).message(key).locator(".message-content"))

    def text(self, key, tab=None):
        """Heft's card."""
        return words(self.game.card(tab or self.player, key))

    def injuries(self, token):
        return sum(item["type"] == "injury" for item in self.items(token))

    def items(self, token):
        listed = "({ actor }) => actor.items.map((item) => item.toObject())"
        return self.gm.run(listed, token)

    def has_sword(self, token):
        return next(i for i in self.items(token) if i["name"] == "Sword")["system"]["isEquipped"]

    def swords(self):
        return self.has_sword(self.fighter), self.has_sword(self.guard)

    def is_prone(self, token):
        return self.gm.run("({ actor }) => actor.statuses.has('prone')", token)
