// Small pieces of HTML that the cards and dialogs share.

/** Text made safe for HTML, with the same entities as the real system's templates give. */
export function text(value) {
  const named = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
  const entity = (sign) => named[sign] ?? `&#x${sign.charCodeAt(0).toString(16).toUpperCase()};`;
  return String(value ?? "").replace(/[&<>"'`=]/g, entity);
}

/** Joins the parts that are present, with line breaks, as real cards have between tags. */
export const lines = (...parts) => parts.flat().filter(Boolean).join("\n    ");

export const div = (classes, ...parts) =>
  `<div class="${classes}">\n    ${lines(...parts)}\n</div>`;

export const span = (classes, html) => `<span class="${classes}">${html}</span>`;
