"""A player's fighter among many foes, so that one world serves a whole table of cases."""

from functools import partial

from tests.foundry.systems.pf1 import play, stock


class Foes:
    """`fighter` and `foes` are given the way to look up compendium entries. There is no combat."""

    def __init__(self, game, fighter, foes):
        self.game, self.world, self.server = game, game.world, game.server
        look_up = partial(stock.entry, self.world)
        hero = self.world.add_actor("Fighter", owner="player", **fighter(look_up))
        self.fighter = self.world.add_token(hero, at=(8, 4), linked=True, disposition=1)
        self.tokens = {
            name: self.world.add_token(
                self.world.add_actor(**sheet | {"name": name}), at=(7, 4), disposition=-1
            )
            for name, sheet in foes(look_up).items()
        }
        self.gm, self.player = game.start()
        self.last = None
        game.settle()

    def hit_points(self, foe):
        return play.hit_points(self.gm, self.tokens[foe])

    def lands(self, weapon, foe, *d20, dice=(), heft=(), clicks=(), **options):
        """The hit points that a full attack takes. `heft` are the dice that Heft will roll.

        `clicks` is what to do in the dialog, and `options` are a macro's, with no dialog.
        """
        before, dice = self.hit_points(foe)["value"], {"d20": list(d20), **dict(dice)}
        self.server.dice(*heft)
        self.player.target(self.tokens[foe])
        if clicks:
            dialog = play.open_dialog(self.player, self.fighter, weapon)
            clicks(dialog)
            self.last = dialog.full(dice)
        else:
            self.last = play.attack(self.player, self.fighter, weapon, dice=dice, **options)
        self.game.resolved(self.last)
        return before - self.hit_points(foe)["value"]

    def gm_reads(self):
        """The GM's card of the last attack."""
        return self.game.card(self.gm, self.last)

    def condition(self, token, name, state=True):
        change = "async (token, id, state) => void (await token.actor.setCondition(id, state))"
        self.gm.run(change, token, name, state)
        self.world.settle()

    def buff(self, token, name, active=True):
        change = (
            "async ({ actor }, name, on) => void (await actor.items.getName(name).setActive(on))"
        )
        self.gm.run(change, token, name, active)
        self.world.settle()
