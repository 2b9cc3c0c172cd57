import { isActive } from "../../item/helpers/itemActiveHelper.js";
import { viaJSON } from "../../lib.js";
import { Roll35e } from "../../roll.js";

function raise(rows, uid, value, marks) {
  if (!rows.some((row) => row.uid === uid)) rows.push({ uid, value: 0 });
  const row = rows.find((each) => each.uid === uid);
  row.value = Math.max(row.value, value);
  for (const [mark, on] of Object.entries(marks)) row[mark] ||= on;
}

/** The sheet's own defences with its items'. Without any on the sheet, DR hangs on an array. */
export function combinedDefences({ system, items }) {
  const combinedDR = viaJSON(system.damageReduction ?? []);
  const combinedResistances = viaJSON(system.energyResistance ?? []);
  const amount = (formula) => new Roll35e(formula || "0", system).evaluateSync().total;
  for (const item of items.filter(isActive)) {
    for (const [formula, uid, immunity, vulnerable, half] of item.system.resistances ?? []) {
      raise(combinedResistances, uid, amount(formula), {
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
        raise(combinedDR.types, uid, amount(formula), { immunity });
      }
    }
  }
  return { combinedDR, combinedResistances };
}
