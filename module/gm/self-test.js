// Whether Heft can be used with this world's Foundry and game system.

import { adapter } from "../adapter.js";
import { generation } from "../foundry/versions.js";

export async function runSelfTest() {
  const need = `${game.system.id} ${game.system.version} on Foundry ${generation()}`;
  return [{ feature: "attacks", need, present: !adapter.incompatible() }];
}
