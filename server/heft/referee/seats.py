"""The GM tabs that are connected, and which one of each world holds the lease."""

from dataclasses import dataclass

from heft.referee.messages import Hello


@dataclass
class Seat:
    """`id` names the connection. `pairing` is None for a practice table. `heard` is the serial
    of its latest call."""

    id: str
    hello: Hello
    pairing: int | None = None
    heard: int = 0


class Seats:
    """The longest-connected tab holds the lease. One that freezes stops answering the socket's
    pings, loses its connection, and with that the lease."""

    def __init__(self) -> None:
        self._seats: dict[str, Seat] = {}

    def take(self, seat: Seat) -> None:
        # A tab that reconnects may do so before its old connection is known to be dead.
        for old in self.at(seat.hello.world_id):
            if old.hello.tab == seat.hello.tab:
                self.leave(old.id)
        self._seats[seat.id] = seat

    def leave(self, seat_id: str) -> Seat | None:
        return self._seats.pop(seat_id, None)

    def get(self, seat_id: str) -> Seat | None:
        return self._seats.get(seat_id)

    def all(self) -> list[Seat]:
        return list(self._seats.values())

    def at(self, world: str) -> list[Seat]:
        return [seat for seat in self.all() if seat.hello.world_id == world]

    def holder(self, world: str) -> Seat | None:
        return next(iter(self.at(world)), None)
