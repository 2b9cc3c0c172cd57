"""A scene full of tokens, and the bytes that it costs to send."""

from tests.foundry.systems.pf1 import sheets


class Traffic:
    """Counts the bytes on a tab's websocket to one port. It reloads the tab, to see it opened."""

    def __init__(self, tab, port):
        self.bytes = 0
        tab.page.on("websocket", lambda socket: f":{port}/" in socket.url and self._watch(socket))
        tab.reload()

    def _watch(self, socket):
        socket.on("framesent", self._count)
        socket.on("framereceived", self._count)

    def _count(self, frame):
        self.bytes += len(frame)


def add_crowd(world, count):
    """A scene that is not in play, with unlinked tokens of one actor for every twenty."""
    scene = world.add_scene("Siege")
    actors = [
        world.add_actor(f"Brute {n}", **sheets.ogre(weight=f"{500 + 150 * n} lb"))
        for n in range(count // 20)
    ]
    tokens = [
        world.add_token(actors[n % len(actors)], divmod(n, 40), size=2, scene=scene, disposition=-1)
        for n in range(count)
    ]
    return scene, tokens


def traffic_of_a_crowd(duel, scene, token):
    """Bytes sent to a player as the GM views the scene, and between the GM's tab and Heft as a
    token moves there, and as the scene is renamed."""
    game, world = duel.game, duel.world
    player = Traffic(duel.player, world.origin.rpartition(":")[2])
    heft = Traffic(duel.gm, duel.server.port)
    game.connected(duel.gm)

    def during(traffic, action):
        game.settle()
        before = traffic.bytes
        action()
        game.settle()
        return traffic.bytes - before

    return (
        during(player, lambda: duel.gm.view(scene)),
        during(heft, lambda: world.update(token, {"x": 5000})),
        during(heft, lambda: world.update(scene, {"name": "The last siege"})),
    )
