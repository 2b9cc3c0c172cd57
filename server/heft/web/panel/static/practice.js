// The practice table's forms. The attack form lives in the page's address, so that the server
// draws what follows from each choice and a live update brings back all that was typed.

import { refresh } from "./live.js";

const NARROW = matchMedia("(width < 1000px)");
const MARKED = "Nothing was changed. Check what is marked above.";

/** @param {[string, unknown][]} fields */
function show(fields) {
  const kept = fields.filter(([name, value]) => value && name !== "key");
  const query = new URLSearchParams(kept.map(([name, value]) => [name, String(value)]));
  history.replaceState(null, "", query.size ? `?${query}` : location.pathname);
  return refresh();
}

/** On a narrow screen the feed is under the form. */
function revealResult() {
  const top = document.getElementById("feed")?.getBoundingClientRect().top ?? 0;
  if (top > innerHeight / 2 && NARROW.matches) scrollBy(0, top - innerHeight / 2);
}

/** @param {Record<string, string>} faults */
function mark(faults) {
  const names = Object.keys(faults);
  const slots = [...document.querySelectorAll(".fault")];
  const marked = slots.filter((slot) => names.includes(slot.id.slice("fault-".length)));
  for (const slot of marked) slot.textContent = faults[slot.id.slice("fault-".length)] ?? "";
  for (const slot of marked) slot.closest("details")?.setAttribute("open", "");
  const [first] = marked;
  if (first) document.getElementById(first.id.slice("fault-".length))?.focus();
  const summary = document.querySelector("#error-attack, #error-creature");
  summary?.replaceChildren(first ? MARKED : Object.values(faults).join(" "));
}

/** @param {HTMLElement} weapons */
function addWeapon(weapons) {
  const row = Number(weapons.dataset.rows);
  weapons.dataset.rows = String(row + 1);
  const blank = document.getElementById("blank-weapon")?.innerHTML ?? "";
  weapons.insertAdjacentHTML("beforeend", blank.replaceAll("ROW", String(row)));
  document.getElementById(`weapon-${row}`)?.focus();
}

document.getElementById("choosing")?.addEventListener("input", (event) => {
  const form = document.getElementById("attack");
  if (!(form instanceof HTMLFormElement)) return;
  // The panel would keep a typed-in control from changing with the attacker.
  event.stopPropagation();
  for (const slot of form.querySelectorAll("[data-error]")) slot.textContent = "";
  show([...new FormData(form)]);
});

document.addEventListener("click", (event) => {
  const { target } = event;
  if (!(target instanceof Element)) return;
  // A double click is one roll.
  if (target.id === "roll" && event.detail > 1) event.preventDefault();
  // "Stand up" and "Heal" go once they are done, and would take the keyboard's place with them.
  if (target.matches(".figure button")) target.closest(".figure")?.querySelector("a")?.focus();
  const weapons = document.getElementById("weapons");
  if (target.id === "add-weapon" && weapons) addWeapon(weapons);
  if (target.matches("[data-drop-weapon]")) {
    target.closest(".weapon")?.remove();
    document.getElementById("add-weapon")?.focus();
  }
});

// On the window, so that it comes after the panel's own handling of the answer.
window.addEventListener("htmx:afterRequest", (event) => {
  if (!(event instanceof CustomEvent)) return;
  const { requestConfig, xhr, successful } = event.detail;
  const sender = requestConfig.elt;
  if (xhr.getResponseHeader("Content-Type") === "application/json") {
    mark(JSON.parse(xhr.responseText));
  } else if (successful && sender.id === "attack") {
    for (const spent of sender.querySelectorAll("[name^=die-], #charge")) spent.value = "";
    show([...new FormData(sender)]).then(revealResult);
  } else if (successful && sender.matches("[data-turn]")) {
    show([]);
  }
});
