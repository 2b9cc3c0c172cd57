// Placing an action's template. The stand-in paints no canvas, so a test supplies the placement.

export const AbilityTemplate = {
  /** The preview that the user places. Null, as for a shape that the system cannot draw. */
  fromData: () => null,
};

/** The placed template's document, or null if there is none. */
export async function placeTemplate(action) {
  const { type, size } = action.measureTemplate;
  const preview = pf1.canvas.AbilityTemplate.fromData({ type, distance: Number(size) }, { action });
  const placement = await preview?.drawPreview();
  return placement ? placement.place() : null;
}
