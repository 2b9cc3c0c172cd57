"""What Thrown Weight has cost an attacker, in words: its balance check, AC penalty and fall."""

from collections.abc import Iterator

from markupsafe import Markup

from heft import labels
from heft.cards import figure, signed
from heft.cards.views import Viewer, html, strong
from heft.games.d20.fall import Fall
from heft.games.d20.record import D20Record
from heft.rules.thrown_weight import Balance

NOT_ON_THE_SHEET = " (not on its sheet: set it by hand)"


def balance(check: Balance, too_late: bool, numbers: bool) -> Markup:
    roll = f" {figure(check.total)} against DC {check.dc} (rolled {check.die})" if numbers else ""
    if too_late:
        return html("Balance{}: {}, but its turn is over.", roll, strong("would have fallen"))
    ruled = ", by the GM's ruling" if check.kept != (check.total >= check.dc) else ""
    return html("Balance{}: {}{}.", roll, strong("stays up" if check.kept else "falls"), ruled)


def consequences(record: D20Record, viewer: Viewer) -> Iterator[Markup]:
    if record.penalty_too_late:
        would = f"had {signed(record.penalty)} AC" if viewer.sees_numbers else "been off guard"
        over = "its next turn has begun" if record.turn.in_combat else "that round is over"
        yield html("Would have {}, but {}.", would, over)
    elif record.penalty:
        penalty = strong(f"{signed(record.penalty)} AC") if viewer.sees_numbers else "Off guard"
        until = "until its next turn" if record.turn.in_combat else "for a round"
        by_hand = NOT_ON_THE_SHEET if "penalty" in record.unlanded else ""
        yield html("{} {}{}.", penalty, until, by_hand)
    if fall := record.fall:
        by_hand = NOT_ON_THE_SHEET if "prone" in record.unlanded else ""
        lost = "Its other attacks this turn are lost."
        yield html("{} {}{}. {}", _stumble(fall), strong("prone"), by_hand, lost)
        yield _provoked(fall, record.facts.place is not None, viewer)


def _stumble(fall: Fall) -> str:
    if fall.stumble and fall.moved is None:
        return f"Stumbles on {figure(fall.stumble)} {fall.units} (move the token by hand) and falls"
    if fall.moved:
        return f"Stumbles on {figure(fall.moved)} {fall.units} and falls"
    return "Has no room to stumble, and falls" if fall.stumble else "Falls"


def _provoked(fall: Fall, on_a_map: bool, viewer: Viewer) -> Markup:
    visible = [enemy for enemy in fall.provokes if viewer.gm or not enemy.hidden]
    enemies = [
        strong(enemy.name) + (" (hidden)" if enemy.hidden else "")
        for enemy in visible
        if viewer.sees_hidden_names or not enemy.name_hidden
    ]
    if unnamed := len(visible) - len(enemies):
        enemies.append(strong(f"{unnamed} creatures" if unnamed > 1 else labels.UNNAMED))
    if enemies:
        return html("May take an attack of opportunity: {}.", Markup(", ").join(enemies))
    if on_a_map:
        seen = "" if viewer.gm else " in sight"
        return html("No enemy{} can take an attack of opportunity.", seen)
    return html("Each enemy who threatens it may take an attack of opportunity.")
