"""Runs the examples of docs/macros.md, and other scripts, as Foundry runs a script macro."""

import re
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs" / "macros.md").read_text("utf-8")
EXAMPLES = {
    heading: code
    for heading, section in re.findall(r"(?ms)^#+ ([^\n]+)\n(.*?)(?=^#|\Z)", PAGE)
    for code in re.findall(r"(?s)```js\n(.*?)```", section)
}
"""Each example, by the heading above it."""

_RUN = """async (code) => {
  const AsyncFunction = (async () => {}).constructor;
  await new AsyncFunction("token", code)(canvas.tokens.controlled[0] ?? null);
}"""
_CALL = """async (name, ...args) => {
  try {
    return await game.modules.get("heft").api[name](...args);
  } catch ({ code, message }) {
    return `${code}: ${message}`;
  }
}"""
_LISTEN = """() => {
  window.hooksCalled = [];
  for (const event of ["Landed", "Changed"])
    Hooks.on(`heft.attack${event}`, (result) => hooksCalled.push({ event, ...result }));
}"""


def run_example(tab, heading):
    """Gives the notifications that it has shown."""
    known = len(tab.notifications)
    tab.run(_RUN, EXAMPLES[heading])
    return [one["text"] for one in tab.notifications[known:]]


def call(tab, name, *args):
    """What a function of the API returns, or its error as "code: message"."""
    return tab.run(_CALL, name, *args)


def listen(*tabs):
    for tab in tabs:
        tab.run(_LISTEN)


def hooks_called(tab, last):
    """Every hook since `listen`, once one has come for which `last` is true. They keep their order,
    so none is still on its way for anything that came before."""
    tab.until(f"() => hooksCalled.some(({{ id, event }}) => {last})")
    return tab.run("() => hooksCalled")
