// Pointing at a creature's name on a card lights up its token, if this user can see it.

/**
 * @param {Element} name
 * @returns {SystemData}  Foundry keeps a token's hover handlers for its own subclasses.
 */
function tokenNamedBy(name) {
  const uuid = name.getAttribute("data-heft-creature");
  return canvas?.tokens?.placeables.find((token) => token.actor?.uuid === uuid && token.isVisible);
}

/** @param {Element} content  It may be drawn anew any number of times. */
export function lightUpNames(content) {
  /** @type {SystemData} */
  let lit;
  /** @param {Event} event */
  const follow = (event) => {
    const pointedAt = event.type === "pointerover" && event.target instanceof Element;
    const name = pointedAt && event.target.closest("[data-heft-creature]");
    lit?._onHoverOut(event);
    lit = name ? tokenNamedBy(name) : undefined;
    lit?._onHoverIn(event, { hoverOutOthers: true });
  };
  for (const type of ["pointerover", "pointerleave"]) content.addEventListener(type, follow);
}
