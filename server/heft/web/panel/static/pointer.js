// Keeps the page still under the pointer, so that a click lands on what the GM aimed at.

const CONTROLS = "button, summary, a, input, select";
// How long after it last moved a pointer is still on its way to something.
const AIMING_MS = 2500;
// Nobody reacts to a change faster than this: such a click was meant for what was there before.
const REACTION_MS = 500;

/** @type {{x: number, y: number, at: number} | null} */
let pointer = null;
/**
 * A control that an update has just moved under the pointer, and until when it ignores clicks.
 * @type {{control: Element | null, until: number}}
 */
let movedIn = { control: null, until: 0 };

const underPointer = () => (pointer ? document.elementFromPoint(pointer.x, pointer.y) : null);
const controlUnderPointer = () => underPointer()?.closest(CONTROLS) ?? null;

/** The list that the GM is aiming into, which must gain no rows for now. */
export function aimedList() {
  const aiming = pointer && (controlUnderPointer() || performance.now() - pointer.at < AIMING_MS);
  return (aiming && underPointer()?.closest("[data-steady]")) || null;
}

/** Runs a change of the page, then scrolls what is in use back to where it was. */
export function steadily(/** @type {() => void} */ change) {
  const aimed = controlUnderPointer();
  const typing = document.querySelector("[data-live] :is(input, select):focus");
  const anchor = aimed ?? (document.hasFocus() ? typing : null);
  const top = anchor?.getBoundingClientRect().top ?? 0;
  change();
  if (anchor?.isConnected) scrollBy(0, anchor.getBoundingClientRect().top - top);
  const control = controlUnderPointer();
  if (aimed && control !== aimed) movedIn = { control, until: performance.now() + REACTION_MS };
}

/** @param {() => void} catchUp  Called once a list that was held back is free again. */
export function watchPointer(catchUp) {
  document.addEventListener("pointermove", ({ clientX, clientY, pointerType }) => {
    pointer = pointerType === "touch" ? null : { x: clientX, y: clientY, at: performance.now() };
  });
  document.documentElement.addEventListener("pointerleave", () => {
    pointer = null;
  });
  const ignoreMisclick = (/** @type {MouseEvent} */ event) => {
    const hit = event.target instanceof Node && movedIn.control?.contains(event.target);
    if (hit && event.detail && performance.now() < movedIn.until) event.preventDefault();
  };
  document.addEventListener("click", ignoreMisclick, { capture: true });
  setInterval(() => document.querySelector("[data-held-back]") && !aimedList() && catchUp(), 300);
}
