// Live updates: the page reads itself again, and each [data-live] part takes the differences.

import { isInUse } from "./forms.js";
import { aimedList, steadily } from "./pointer.js";

let reading = false;
let outOfDate = false;
let refused = false;

/** The page's address, with what its open editors and a list held steady ask for. */
function address() {
  const url = new URL(location.href);
  const open = [...document.querySelectorAll("[data-asks][open]")];
  const asked = open.map((details) => details.getAttribute("data-asks"));
  for (const query of [...asked, aimedList()?.getAttribute("data-steady")]) {
    for (const [name, value] of new URLSearchParams(query ?? "")) {
      url.searchParams.append(name, value);
    }
  }
  return url.href;
}

/** An open editor stays, even when its row has left the page. Closing it is how to cancel. */
const holdsTyping = (/** @type {Node} */ node) =>
  node instanceof Element && node.querySelector("details[open] [data-typed]") !== null;

/** @param {Document} fresh */
function takeFrom(fresh) {
  for (const part of document.querySelectorAll("[data-live]")) {
    const next = fresh.getElementById(part.id);
    if (!next) continue;
    Idiomorph.morph(part, next, {
      callbacks: {
        beforeNodeMorphed: (node) => !(node instanceof Element && isInUse(node)),
        beforeNodeRemoved: (node) => !holdsTyping(node),
        beforeAttributeUpdated: (name) => name !== "open" && name !== "data-follows",
      },
    });
    htmx.process(part);
  }
}

async function read() {
  const asked = address();
  // As for htmx, a refusal then comes as one line.
  const response = await fetch(asked, { headers: { "HX-Request": "true" } });
  const html = await response.text();
  if (refused || !response.ok) {
    refused = !response.ok;
    document.getElementById("error-page")?.replaceChildren(refused ? html : "");
    if (refused) return;
  }
  // The pointer has come or an editor has opened meanwhile.
  if (asked !== address()) outOfDate = true;
  else steadily(() => takeFrom(new DOMParser().parseFromString(html, "text/html")));
}

/** One reading at a time, and always one more after the last change. */
export async function refresh() {
  outOfDate = true;
  if (reading) return;
  reading = true;
  while (outOfDate) {
    outOfDate = false;
    // A lost Heft shows through the socket, which reads the page again when it is back.
    await read().catch((error) => console.warn(error));
  }
  reading = false;
}
