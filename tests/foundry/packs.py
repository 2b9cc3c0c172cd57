"""A real package's compendiums of actors and items, read from its LevelDB folders."""

import functools
import hashlib
import json
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from tests.foundry.schema import expand

READER = Path(__file__).with_name("read-pack.js")


@functools.cache
def as_json(database):
    """A folder of the pack's documents, which is kept among the temporary files for later runs."""
    files = sorted((str(file), file.stat().st_mtime_ns) for file in database.iterdir())
    digest = hashlib.sha256(repr(files).encode()).hexdigest()[:16]
    folder = Path(tempfile.gettempdir(), f"heft-pack-{digest}")
    if not folder.exists():
        with tempfile.TemporaryDirectory() as scratch:
            copy, out = shutil.copytree(database, Path(scratch, "pack")), Path(scratch, "json")
            out.mkdir()
            subprocess.run(["node", READER, copy, out], check=True)
            # Another worker may have got there first.
            with suppress(OSError):
                out.rename(folder)
    return folder


class Pack:
    def __init__(self, metadata, database):
        self.metadata, self._folder = metadata, as_json(database)
        self.index = json.loads((self._folder / "index.json").read_bytes())

    def named(self, name):
        """An entry's data as Foundry imports it: with a note of where it came from."""
        found = [entry["_id"] for entry in self.index if entry["name"] == name]
        assert found, f"{self.metadata['id']} has no {name}"
        data = json.loads(self._document(found[0]))
        source = f"Compendium.{self.metadata['id']}.{self.metadata['type']}.{data.pop('_id')}"
        data.pop("ownership", None)
        return data | {"_stats": data.get("_stats", {}) | {"compendiumSource": source}}

    def answer(self, path):
        """For `document/ID`, `all/` or `index/FIELD,FIELD`."""
        request, _, argument = path.partition("/")
        if request == "document":
            return self._document(argument)
        if request == "all":
            return b"[%s]" % b",".join(self._document(entry["_id"]) for entry in self.index)
        return _index_with(self._folder, ("_id", *argument.split(",")))

    def _document(self, document_id):
        return (self._folder / f"{document_id}.json").read_bytes()


@functools.cache
def _index_with(folder, fields):
    def entry(document):
        values = {field: functools.reduce(_step, field.split("."), document) for field in fields}
        return expand({field: value for field, value in values.items() if value is not None})

    files = (file for file in folder.iterdir() if file.name != "index.json")
    return json.dumps([entry(json.loads(file.read_bytes())) for file in files]).encode()


def _step(value, key):
    return value.get(key) if isinstance(value, dict) else None


def packs_of(kind, folder, manifest):
    for pack in manifest.get("packs", []):
        database = folder / pack.get("path", f"packs/{pack['name']}").removesuffix(".db")
        if pack["type"] in ("Actor", "Item") and (database / "CURRENT").exists():
            package = {"packageType": kind, "packageName": manifest["id"]}
            yield Pack(pack | package | {"id": f"{manifest['id']}.{pack['name']}"}, database)
