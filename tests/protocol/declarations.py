"""Writes module/protocol.d.ts from the server's types: python -m tests.protocol.declarations"""

import json
from pathlib import Path

from pydantic.json_schema import models_json_schema

from heft.protocol.answers import Answer, Order
from heft.protocol.effects import KINDS

FILE = Path(__file__).parents[2] / "module" / "protocol.d.ts"
HEAD = """\
// Generated from server/heft/protocol by `python -m tests.protocol.declarations`. Do not edit.
// biome-ignore-all format: generated
"""
# On the wire an order is flat, and `Point` is a name that Foundry's types have taken.
RENAMED = {"Order": "OrderFields", "Point": "XY"}
PLAIN = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean"}


def typescript(schema, whole=False):
    match schema:
        case {"$ref": reference}:
            name = reference.rpartition("/")[2]
            return name if name == "Order" else RENAMED.get(name, name)
        case {"const": value}:
            return json.dumps(value)
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"anyOf": [{"$ref": _} as model, {"type": "null"}]} if not whole:
            # An absent model is left out, and never sent as null.
            return typescript(model)
        case {"anyOf": choices}:
            return " | ".join(dict.fromkeys(map(typescript, choices)))
        case {"type": "array", "items": items}:
            return f"{typescript(items)}[]"
        case {"type": "object"}:
            return "SystemData"
        case {"type": "null"}:
            return "null"
    return PLAIN[schema["type"]]


def interface(name, schema):
    # The server sends every field of an effect, also those that have a default.
    whole = name.endswith("Effect") or name in ("Audience", "Expiry", "Health")
    fields = [
        f"  {field}{'' if whole or field in schema['required'] else '?'}: "
        f"{typescript(kind, whole)};\n"
        for field, kind in schema["properties"].items()
        if (name, field) != ("Order", "effect")
    ]
    summary = schema.get("description", "").partition("\n\n")[0].replace("\n", " ")
    comment = f"/** {summary} */\n" if summary else ""
    return f"{comment}interface {RENAMED.get(name, name)} {{\n{''.join(fields)}}}\n"


def declarations():
    _, schemas = models_json_schema([(Answer, "validation"), (Order, "validation")])
    union = " | ".join(effect.__name__ for effect in KINDS.values())
    return "\n".join(
        [
            HEAD,
            f"type Order = OrderFields & ({union});\n",
            'type OrderOf<Kind extends Order["kind"]> = Extract<Order, { kind: Kind }>;\n',
            *(interface(name, schema) for name, schema in schemas["$defs"].items()),
        ]
    )


if __name__ == "__main__":
    FILE.write_text(declarations(), "utf-8", newline="\n")
