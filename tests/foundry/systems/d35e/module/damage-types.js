const [B, P, S] = ["bludgeoning", "piercing", "slashing"];

const physical = (name, bypasses = [], ...spellings) => ({
  name,
  energy: false,
  bypasses,
  spellings,
});
const energy = (name, ...others) => ({
  name,
  energy: true,
  spellings: [name, ...others],
});
const either = (a, b) =>
  ["or", "and"].flatMap((word) => [`${a} ${word} ${b}`, `${b} ${word} ${a}`]);

export const entries = {
  "damage-bludg": physical("Bludgeoning", [B], "B", B),
  "damage-piercing": physical("Piercing", [P], "P", P),
  "damage-slashing": physical("Slashing", [S], "S", S),
  "damage-piercing-or-slashing": physical("Piercing or Slashing", [P, S], ...either("P", "S")),
  "damage-slashing-or-bludgeoning": physical(
    "Slashing or Bludgeoning",
    [S, B],
    ...either("S", "B"),
  ),
  "damage-piercing-bludgeoning": physical("Piercing or Bludgeoning", [P, B], ...either("P", "B")),
  "damage-piercing-or-bludgeoning": physical("Piercing, Bludgeoning and Slashing", [B, P, S]),
  "damage-precision": physical("Precision", [], "Precision"),
  "damage-nonlethal": physical("Non-lethal", [B]),
  "damage-untyped": physical("Untyped"),
  "damage-untyped-energy": energy("Untyped Energy"),
  "damage-healing": energy("Healing"),
  "energy-acid": energy("Acid"),
  "energy-cold": energy("Cold"),
  "energy-divine": energy("Divine"),
  "energy-electric": energy("Electricity", "Electric"),
  "energy-fire": energy("Fire"),
  "energy-force": energy("Force"),
  "energy-negative": energy("Negative Energy"),
  "energy-positive": energy("Positive Energy"),
  "energy-sonic": energy("Sonic"),
};
