"""Raw facts as the D&D 3.5 adapter sends them, and their reading."""

from heft.sheets.systems import d35e


def dice(faces, *results, modifiers=()):
    return {"number": len(results), "faces": faces, "results": results, "modifiers": modifiers}


def part(formula, total, *groups, type="damage-slashing", **more):
    facts = {"formula": formula, "base": formula, "total": total, "dice": groups, "type": type}
    return facts | more


SWORD = part("1 * ((1d8))", 5, dice(8, 5))


def use(*damage, row=(), **facts):
    usual = {"attack": {"natural": 19, "total": 25}, "threat": 19, "multiplier": 2}
    rows = [usual | {"damage": damage or [SWORD]} | dict(row)]
    return d35e.read_attack({"weapon": "Sword", "rows": rows} | facts)


def swing(*damage, critical=None, **facts):
    return use(*damage, row={"critical": critical}, **facts).swings[0]


def sheet(**facts):
    usual = {"size": "med", "own_size": "med", "ac": 15, "touch_ac": 10, "flat_footed_ac": 15}
    return d35e.read_sheet(usual | {"health": {"hp": 9}, "max_hp": 9} | facts)
