"""The GM tabs that are connected, and which one of each world holds the lease."""

from dataclasses import dataclass

from heft.protocol.messages import Hello


@dataclass
class Connection:
    """One connected tab. `pairing` is None for a table in Heft's own process."""

    id: str
    hello: Hello
    pairing: int | None = None
    last_serial: int = 0


class Connections:
    """Every world's connections, oldest first. The oldest holds the lease. A tab that freezes stops
    answering the socket's pings, loses its connection, and with that the lease."""

    def __init__(self) -> None:
        self._connections: dict[str, Connection] = {}

    def add(self, connection: Connection) -> None:
        # A tab that reconnects may do so before its old connection is known to be dead.
        for old in self.of_world(connection.hello.world_id):
            if old.hello.tab == connection.hello.tab:
                self.remove(old.id)
        self._connections[connection.id] = connection

    def remove(self, connection_id: str) -> Connection | None:
        return self._connections.pop(connection_id, None)

    def get(self, connection_id: str) -> Connection | None:
        return self._connections.get(connection_id)

    def all(self) -> list[Connection]:
        return list(self._connections.values())

    def of_world(self, world: str) -> list[Connection]:
        return [one for one in self.all() if one.hello.world_id == world]

    def holder(self, world: str) -> Connection | None:
        return next(iter(self.of_world(world)), None)
