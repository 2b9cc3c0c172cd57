"""The page that compares a spell's rolled dice with Base Damage, across touch AC."""

from dataclasses import replace

from flask import render_template, request

from heft.games.d20.fighters import D20Fighter
from heft.odds import spells
from heft.rules.settings import D20Rules
from heft.web.panel.odds import plot
from heft.web.panel.odds.roster import read_roster

TO_HIT = range(21)
TOUCH_ACS = range(5, 26)


def page(world_id: str) -> str:
    roster = read_roster(world_id, D20Fighter.of)
    settings = roster.settings
    # Neither edition has a rule of its own for a spell's hit on a target with no defences.
    rules = D20Rules(crit=settings.crit)
    spell = spells.SAMPLES.get(request.args.get("spell", ""), spells.SCORCHING_RAY)
    if (to_hit := request.args.get("to_hit", type=int)) is not None and to_hit in TO_HIT:
        spell = replace(spell, to_hit=to_hit)
    names: dict[int, list[str]] = {}
    for fighter in (*roster.others, *roster.party):
        target = fighter.target()
        touch_ac = target.ac if target.touch_ac is None else target.touch_ac
        names.setdefault(touch_ac, []).append(fighter.creature.name)
    series = spells.damage_by_touch_ac(rules, spell, TOUCH_ACS)
    return render_template(
        "odds/spells.html",
        settings=settings,
        samples=spells.SAMPLES,
        bonuses=TO_HIT,
        spell=spell,
        series=series,
        plot=plot.lines(series, "Target’s touch AC", "Mean damage"),
        charted=TOUCH_ACS,
        odds={ac: spells.compared(rules, spell, ac) for ac in {*TOUCH_ACS, *names}},
        names=dict(sorted(names.items())),
    )
