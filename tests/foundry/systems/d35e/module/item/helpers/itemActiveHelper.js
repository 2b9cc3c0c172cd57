export function isActive({ type, system }) {
  if (type === "buff") return system.active;
  if (type === "equipment") return system.equipped;
  return ["feat", "race", "class"].includes(type);
}
