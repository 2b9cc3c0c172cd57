"""The world's database: documents, who may write them, and what a write does."""

import copy
from dataclasses import dataclass, field

from tests.foundry.schema import TYPES, clean, merge, random_id, schema_for

PLAYER, ASSISTANT, GAMEMASTER = 1, 3, 4
OWNER = 3
WORLD_TYPES = ("User", "Setting", "Actor", "Item", "Scene", "Combat", "ChatMessage", "JournalEntry")


class RefusedError(Exception):
    """A write that Foundry's server would turn down."""


@dataclass
class Write:
    user: str
    action: str
    type: str
    parent: str | None
    data: list
    options: dict = field(default_factory=dict)


def by_id(documents, wanted):
    return next((each for each in reversed(documents) if each["_id"] == wanted), None)


def steps(uuid):
    parts = uuid.split(".") if uuid else []
    return list(zip(parts[::2], parts[1::2], strict=True))


class Store:
    def __init__(self, generation, duplicate_message_id):
        self.schema = schema_for(generation)
        self.duplicate_message_id = duplicate_message_id
        self.data = {TYPES[name]["collection"]: [] for name in WORLD_TYPES}

    def find(self, uuid):
        node = self.data
        for name, wanted in steps(uuid):
            if name == "Actor" and node is not self.data:
                node = self.actor_of(node)
            else:
                node = by_id(node[TYPES[name]["collection"]], wanted)
            if node is None:
                return None
        return node

    def actor_of(self, token):
        base = by_id(self.data["actors"], token["actorId"])
        if base is None or token["actorLink"]:
            return base
        delta = dict(token["delta"])
        actor = copy.deepcopy(base)
        for key in ("items", "effects"):
            merged = {each["_id"]: each for each in actor[key] + delta.pop(key, [])}
            actor[key] = [each for each in merged.values() if "_tombstone" not in each]
        return merge(actor, delta)

    def setting(self, key):
        return next((each for each in self.data["settings"] if each["key"] == key), None)

    def apply(self, write):
        """Store a write, or refuse all of it. Returns what the pages are told."""
        if self.find(write.parent) is None:
            raise RefusedError(f"The parent {write.parent} does not exist")
        if write.action == "create":
            write.data = [self._new(write, data) for data in write.data]
        for data in write.data:
            self._check(write, data)
        for data in write.data:
            getattr(self, f"_{write.action}")(write, data)
        holders = {self._holder(write, data) for data in write.data} - {None}
        return vars(write) | {"holders": {uuid: self.find(uuid) for uuid in holders}}

    def _new(self, write, data):
        kept = data.get("_id") if write.options.get("keepId") else None
        if kept and not (len(kept) == 16 and kept.isascii() and kept.isalnum()):
            raise RefusedError(f"_id: {kept} must be a valid 16-character alphanumeric ID")
        return clean(self.schema, write.type, data | {"_id": kept or random_id()})

    def _check(self, write, data):
        uuid = uuid_of(write, data)
        stored = self.find(uuid)
        if write.action != "create" and stored is None:
            raise RefusedError(f'{write.type} "{data["_id"]}" does not exist!')
        replaces = write.type == "ChatMessage" and self.duplicate_message_id == "replace"
        if write.action == "create" and stored and not replaces:
            raise RefusedError(f"The _id [{data['_id']}] already exists within the collection")
        user = by_id(self.data["users"], write.user)
        if user and user["role"] < ASSISTANT and not self._player_may(write, stored or data, data):
            raise RefusedError(f"User {user['name']} lacks permission to {write.action} {uuid}")

    def _player_may(self, write, document, changes):
        keys = set(changes) - {"_id"}
        updates = write.action == "update"
        match write.type:
            case "ChatMessage":
                return document["author"] == changes.get("author", write.user) == write.user
            case "Setting":
                return document["user"] == write.user
            case "User":
                return updates and document["_id"] == write.user and "role" not in keys
            case "Actor":
                return updates and "ownership" not in keys and owns(write.user, document)
            case "MeasuredTemplate":
                return True
            case "Item" | "ActiveEffect" if write.parent:
                return owns(write.user, self.find(write.parent.split(".Item.")[0]))
            case "Token":
                return updates and owns(write.user, self.actor_of(document))
            case "Combat":
                return updates and keys <= {"round", "turn"}
            case "Combatant":
                actor = by_id(self.data["actors"], document["actorId"])
                allowed = keys <= {"initiative", "defeated", "flags", "system"}
                return updates and allowed and owns(write.user, actor)
        return False

    def _editable(self, uuid):
        """The stored object that takes a change: under an unlinked token, part of its delta."""
        node, path = self.data, []
        for name, wanted in steps(uuid):
            path += [name, wanted]
            if name == "Actor" and node is not self.data:
                node = node["delta"]
                continue
            siblings = node.setdefault(TYPES[name]["collection"], [])
            if by_id(siblings, wanted) is None:
                siblings.append(self.find(".".join(path)))
            node = by_id(siblings, wanted)
        return node

    def _siblings_without(self, write, data):
        siblings = self._editable(write.parent).setdefault(TYPES[write.type]["collection"], [])
        if old := by_id(siblings, data["_id"]):
            siblings.remove(old)
        return siblings

    def _create(self, write, data):
        self._siblings_without(write, data).append(copy.deepcopy(data))

    def _update(self, write, changes):
        target = self._editable(uuid_of(write, changes))
        merge(target, {key: value for key, value in changes.items() if key != "_id"})

    def _delete(self, write, data):
        siblings = self._siblings_without(write, data)
        if self.find(uuid_of(write, data)):  # Still there, so the token inherits it.
            siblings.append({"_id": data["_id"], "_tombstone": True})

    def _holder(self, write, data):
        """The token or world document which the pages must read afresh."""
        path = steps(uuid_of(write, data) if write.action == "update" else write.parent)
        depth = 2 if path[1:] and path[1][0] == "Token" else 1
        return ".".join(part for step in path[:depth] for part in step) or None


def uuid_of(write, data):
    return ".".join(filter(None, [write.parent, write.type, data["_id"]]))


def owns(user, actor):
    levels = actor["ownership"] if actor else {}
    return levels.get(user, levels.get("default", 0)) >= OWNER
