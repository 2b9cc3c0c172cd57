/** The attack that a melee weapon gives. */
export function attackFromWeapon({ id, name, system: { weaponData, weaponSubtype } }) {
  const { damageRoll, damageType, critRange, critMult } = weaponData;
  const dice = `sizeRoll(${damageRoll.replace("d", ", ")}, @sizeDifference, @critMult)`;
  const damageMult = weaponSubtype === "2h" ? 1.5 : 1;
  const system = {
    actionType: "mwak",
    weaponSubtype,
    baseWeaponType: name,
    originalWeaponId: id,
    damage: { parts: [[dice, damageType, ""]] },
    ability: { attack: "str", damage: "str", damageMult, critRange, critMult },
  };
  return { name, type: "attack", system };
}
