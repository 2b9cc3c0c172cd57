"""A table that notes what really happens to its sheets, and judges accounts of it by that."""

from collections import Counter
from typing import NamedTuple

from tests.referee.table import Table


class Change(NamedTuple):
    """Hit points that a creature lost to the attack with this `key`, or by hand if it is None,
    and those that it had `left`."""

    key: str | None
    name: str
    lost: int
    left: int


class WatchedTable(Table):
    """`locked` names the creatures whose hit points cannot be written."""

    def __init__(self, send, *actors):
        super().__init__(send, *actors)
        self.changes = []
        self.locked = set()
        # By attack and creature: where in `changes` it first struck, unless it has gone since.
        self.first = {}
        self.given_back = set()
        # By attack: whom it has laid prone, unless they have stood up by themselves since.
        self.lying = {}
        self.stood_up = set()
        self.laid_by = {}

    def _hit(self, order):
        actor = self.actors[order["creature"]]
        if actor.name in self.locked and not order.get("reverses"):
            return {"status": "failed", "reason": "Locked."}
        before = actor.hp + actor.temp
        receipt = super()._hit(order)
        pair = order["key"], actor.name
        self._forget_place(*pair)
        self.given_back.discard(pair)
        self.first.setdefault(pair, len(self.changes))
        lost = before - actor.hp - actor.temp
        self.changes.append(Change(order["key"], actor.name, lost, actor.hp))
        return receipt

    def _card(self, order):
        for actor in self.actors.values():
            self._forget_place(order["key"], actor.name)
        return super()._card(order)

    def _forget_place(self, key, name):
        """An attack that is changed with its hits given back, and none behind them, starts anew."""
        if (key, name) in self.given_back and not self._is_followed(key, name):
            del self.first[key, name]
            self.given_back.remove((key, name))

    def _is_followed(self, key, name):
        """Whether another attack has left a wound since this one first struck."""
        lost = Counter()
        for change in self.changes[self.first[key, name] :]:
            lost[change.key] += change.lost if change.name == name else 0
        return bool((+lost).keys() - {key, None})

    def drain(self, answer):
        answer = super().drain(answer)
        self.given_back = {(key, name) for key, name in self.first if not self.taken_by(key)[name]}
        return answer

    def _prone(self, order):
        if not order.get("reverses"):
            self.lying[order["key"]] = self.actors[order["creature"]]
            self.laid_by[order["id"]] = order["key"]
            self.stood_up.discard(order["key"])
        return super()._prone(order)

    def change_by_hand(self, actor, gained):
        actor.hp += gained
        self.changes.append(Change(None, actor.name, -gained, actor.hp))

    def stand_up(self, actor):
        if actor.prone:
            self.stood_up |= {key for key, fallen in self.lying.items() if fallen is actor}
        actor.prone = None

    def taken_by(self, key):
        """The hit points that each creature is short of because of this attack."""
        taken = Counter()
        for change in self.changes:
            taken[change.name] += change.lost if change.key == key else 0
        return +taken

    def hp_met_by(self, key, name):
        """The creature's hit points when this attack first reached it, had the attacks before that
        always been as they are now."""
        first = self.first.get((key, name), len(self.changes))
        if (key, name) in self.given_back and not self._is_followed(key, name):
            first = len(self.changes)
        earlier = {one for (one, whom), at in self.first.items() if whom == name and at < first}
        later = (one for one in self.changes[first:] if one.name == name)
        since = sum(one.lost for one in later if one.key not in earlier - {key})
        actor = self.actors[f"Actor.{name}"]
        return actor.hp + since

    def check_damage(self, key, account):
        taken = self.taken_by(key)
        for name in {*taken, *account.most}:
            is_true = account.least[name] <= taken[name] <= account.most[name]
            assert is_true, f"it took {dict(taken)} in {key}: {account.words}"

    def check_total(self, key, account):
        """For a hit that is yet to be taken back, from a target that it may no longer name."""
        taken = self.taken_by(key).total()
        assert taken == account.most.total(), f"it took {taken} in {key}: {account.words}"

    def check_drops(self, key, account):
        taken = self.taken_by(key)
        for name in (actor.name for actor in self.actors.values()):
            met = self.hp_met_by(key, name)
            left, why = met - taken[name], f"it met {name} at {met} in {key}: {account.words}"
            assert (name in account.drops | account.would_have_dropped) == (met >= 0 > left), why
            since = [c for c in self.changes[self.first.get((key, name), 0) :] if c.name == name]
            if name in account.drops:
                assert any(one.left < 0 for one in since), f"it never dropped: {why}"
            if name in account.would_have_dropped:
                assert any(not one.key and one.lost < 0 for one in since), f"never healed: {why}"
            if name in account.would_drop or (account.would_land[name] and name in account.hp):
                would_drop = left >= 0 > left - account.would_land[name]
                assert (name in account.would_drop) == would_drop, why
                assert account.hp[name] == met, why

    def check_fall(self, key, account):
        fallen, where = self.lying.get(key), f"in {key}: {account.words}"
        if account.falls:
            assert fallen, f"it never fell {where}"
            assert fallen.prone or key in self.stood_up, f"it stands {where}"
        elif fallen and fallen.prone:
            assert self.laid_by[fallen.prone] != key, f"it lies prone {where}"
