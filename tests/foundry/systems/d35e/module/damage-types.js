const physical = (name, ...spellings) => ({ name, spellings });
const energy = (name, ...others) => ({ name, spellings: [name, ...others] });
const either = (a, b) =>
  ["or", "and"].flatMap((word) => [`${a} ${word} ${b}`, `${b} ${word} ${a}`]);

export const entries = {
  "damage-bludg": physical("Bludgeoning", "B", "Bludgeoning"),
  "damage-piercing": physical("Piercing", "P", "Piercing"),
  "damage-slashing": physical("Slashing", "S", "Slashing"),
  "damage-piercing-or-slashing": physical("Piercing or Slashing", ...either("P", "S")),
  "damage-slashing-or-bludgeoning": physical("Slashing or Bludgeoning", ...either("S", "B")),
  "damage-piercing-bludgeoning": physical("Piercing or Bludgeoning", ...either("P", "B")),
  "damage-piercing-or-bludgeoning": physical("Piercing, Bludgeoning and Slashing"),
  "damage-precision": physical("Precision", "Precision"),
  "damage-nonlethal": physical("Non-lethal"),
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
