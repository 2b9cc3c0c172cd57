import { DAMAGE_TYPES } from "../../cache.js";
import { isActive } from "../../item/helpers/itemActiveHelper.js";
import { viaJSON } from "../../lib.js";
import { Roll35e } from "../../roll.js";

const ALIGNMENTS = ["chaotic", "evil", "good", "lawful"];
const DR_IDS = `any adamantine bludgeoning chaotic coldiron epic evil good incorporeal lawful magic
  piercing silver slashing`.split(/\s+/);
const MATERIALS = {
  adamantine: "isAdamantineEquivalent",
  silver: "isAlchemicalSilverEquivalent",
  coldiron: "isColdIronEquivalent",
};

function raise(rows, item, uid, value, marks) {
  if (!rows.some((row) => row.uid === uid)) rows.push({ uid, value: 0 });
  const row = rows.find((each) => each.uid === uid);
  row.value = Math.max(row.value, value);
  for (const [mark, on] of Object.entries(marks)) row[mark] ||= on;
  Object.assign(row, {
    providedBy: item.id,
    isPool: item.system.damagePool?.enabled,
  });
}

/** The sheet's own defences with its items'. Without any on the sheet, DR hangs on an array. */
export function combinedDefences({ system, items }) {
  const combinedDR = viaJSON(system.damageReduction ?? []);
  const combinedResistances = viaJSON(system.energyResistance ?? []);
  const amount = (formula) => new Roll35e(formula || "0", system).evaluateSync().total;
  for (const item of items.filter(isActive)) {
    for (const [formula, uid, immunity, vulnerable, half] of item.system.resistances ?? []) {
      raise(combinedResistances, item, uid, amount(formula), {
        immunity,
        vulnerable,
        half,
      });
    }
    for (const [formula, uid, immunity] of item.system.damageReduction ?? []) {
      if (uid === "any") {
        combinedDR.any = Math.max(combinedDR.any ?? 0, amount(formula));
      } else {
        combinedDR.types ??= [];
        raise(combinedDR.types, item, uid, amount(formula), { immunity });
      }
    }
  }
  return { combinedDR, combinedResistances };
}

/** The DR in force. An id that the system does not know is a TypeError, as it is there. */
export function damageReductions({ system }) {
  const blank = (uid) => ({
    uid,
    name: uid,
    value: 0,
    or: false,
    lethal: false,
    immunity: false,
  });
  const rows = new Map(DR_IDS.map((uid) => [uid, blank(uid)]));
  rows.get("any").value = system.combinedDR.any ?? 0;
  for (const stored of system.combinedDR.types ?? []) {
    rows.get(stored.uid).value = stored.value;
    Object.assign(rows.get(stored.uid), stored);
  }
  return [...rows.values()].filter((row) => row.value > 0 || row.lethal || row.immunity);
}

export function energyResistances({ system }) {
  return system.combinedResistances.filter(
    (row) =>
      DAMAGE_TYPES.has(row.uid) && (row.value > 0 || row.vulnerable || row.immunity || row.lethal),
  );
}

/** The DR ids that a weapon overcomes, whatever its damage type. */
export function weaponBypasses({ material, alignment, enh, incorporeal }) {
  const ids = [
    enh > 0 && "magic",
    enh > 5 && "epic",
    incorporeal && "incorporeal",
    ...ALIGNMENTS.filter((id) => alignment?.[id]),
    ...Object.keys(MATERIALS).filter((id) => material?.system?.[MATERIALS[id]]),
  ];
  return new Set(ids.filter(Boolean));
}
