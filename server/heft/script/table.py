"""An answer of `heft odds` as a table for the terminal."""

from collections.abc import Callable, Sequence

from heft.odds.wording import percent
from heft.script.resolve import JsonObject
from heft.sheets.measures import show_weight

_COLUMNS: dict[str, tuple[str, Callable[[float], str]]] = {
    "mean_damage": ("Damage", "{:.1f}".format),
    "p_drop": ("Drops", percent),
    "p_prone": ("Falls", percent),
    "attacks_lost": ("Attacks lost", "{:.2f}".format),
    "invited_damage": ("Invites", "{:+.1f}".format),
    "mean_landed": ("Lands", "{:.1f}".format),
    "p_down": ("Down", percent),
}


def table(answer: JsonObject) -> str:
    if "error" in answer:
        lines = [f"Error in {answer['error']}"]
    else:
        lines = _harn_lines(answer) if answer["game"] == "harn" else _d20_lines(answer)
        lines += [f"  Note: {note}" for note in answer["notes"]]
    # A name must not be able to send the terminal a control code.
    return "".join("".join(c if c.isprintable() else " " for c in line) + "\n" for line in lines)


def _d20_lines(answer: JsonObject) -> list[str]:
    pounds = answer["weight_lb"]
    weight = f"{show_weight(pounds)}, +{answer['weight_bonus']}" if pounds else "weight unknown"
    known = {"ac": "AC {}", "touch_ac": "touch {}", "hp": "{} hp"}
    target = ", ".join(
        text.format(answer[key]) for key, text in known.items() if answer[key] is not None
    )
    choices = {
        "Standard rules": answer["standard"],
        **{f"Commit {share}%": figures for share, figures in answer["by_share"].items()},
        **({"As requested": answer} if any(answer["plan"]) else {}),
        "Best plan": answer["best"],
    }
    columns = {name: column for name, column in _COLUMNS.items() if answer.get(name) is not None}
    rows = [
        [label, *(show(figures[name]) for name, (_title, show) in columns.items())]
        for label, figures in choices.items()
    ]
    plan = ", ".join(f"{share}%" for share in answer["best"]["plan"])
    return [
        f"{answer['name'] or 'Attacker'} ({weight}) against {target}",
        *_aligned([["", *(title for title, _show in columns.values())], *rows]),
        f"  The best plan commits, attack by attack: {plan or 'nothing'}",
    ]


def _harn_lines(answer: JsonObject) -> list[str]:
    rows = [[f"{d6}d6", f"{mean:.1f}"] for d6, mean in answer["by_d6"].items()]
    rows.append(["As requested", f"{answer['mean_damage']:.1f}"])
    return [
        f"Effective Strength {answer['effective_strength']}",
        *_aligned([["Combat table", "Mean impact"], *rows]),
    ]


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        "  ".join(["", label.ljust(first), *map(str.rjust, cells, widths)])
        for label, *cells in rows
    ]
