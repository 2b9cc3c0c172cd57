// Builds elements from text, never from HTML, so that a name can only ever be a name.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean>} [properties]
 * @param {(Node | string | null | undefined | false)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children.filter((child) => child instanceof Node || typeof child === "string"));
  return made;
}

/**
 * @param {string | Node} label
 * @param {() => unknown} onClick
 * @param {Record<string, string | boolean>} [properties]
 */
export function button(label, onClick, properties = {}) {
  const made = element("button", { type: "button", ...properties }, label);
  made.addEventListener("click", (event) => {
    event.preventDefault();
    onClick();
  });
  return made;
}

/**
 * @param {string | Node} label
 * @param {boolean} pressed
 * @param {() => unknown} onClick
 * @param {Record<string, string | boolean>} [properties]
 */
export const toggle = (label, pressed, onClick, properties = {}) =>
  button(label, onClick, { ariaPressed: String(pressed), ...properties });

/**
 * A label, and its choices beside it. Null if there are none.
 * @param {string} label
 * @param {(HTMLElement | null)[]} toggles
 */
export function choiceRow(label, toggles) {
  if (!toggles.some(Boolean)) return null;
  const choices = element("div", { className: "heft-row" }, ...toggles);
  const properties = { className: "heft-row heft-choices", role: "group", ariaLabel: label };
  return element("div", properties, element("span", {}, label), choices);
}

/**
 * Redraws a group of controls, keeping the keyboard's place among them.
 * @param {HTMLElement} root
 * @param {(Node | null | false)[]} children
 */
export function redraw(root, children) {
  const controls = () => [...root.querySelectorAll("button, select, input")];
  const focused = document.activeElement ? controls().indexOf(document.activeElement) : -1;
  root.replaceChildren(...children.filter((child) => child instanceof Node));
  const again = controls()[focused];
  if (again instanceof HTMLElement) again.focus();
}
