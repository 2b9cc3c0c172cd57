// The settings that change an attack, and the unit helpers built on them.

export const setting = (key) => game.settings.get("pf1", key);

class HealthConfigModel {
  constructor(source = {}) {
    const rules = (kind) => ({
      useWoundsAndVigor: false,
      useWoundThresholds: 0,
      ...source.variants?.[kind],
    });
    this.variants = { pc: rules("pc"), npc: rules("npc") };
  }

  getActorConfig(actor) {
    return { rules: this.variants[actor.type === "character" ? "pc" : "npc"] };
  }
}

export function registerSettings() {
  const register = (key, scope, type, value) =>
    game.settings.register("pf1", key, { name: key, scope, type, default: value, config: false });
  register("healthConfig", "world", Object, {});
  register("critConfirm", "world", Boolean, true);
  register("dualHeal", "world", Boolean, true);
  register("units", "world", String, "imperial");
  register("distanceUnits", "world", String, "default");
  register("weightUnits", "world", String, "default");
  register("clearTargetsAfterAttack", "client", Boolean, false);
  register("skipActionDialogs", "client", Boolean, false);

  // Foundry gives a setting back as its data model. The stand-in has no data models.
  const stored = game.settings.get.bind(game.settings);
  game.settings.get = (namespace, key) => {
    const value = stored(namespace, key);
    return namespace === "pf1" && key === "healthConfig" ? new HealthConfigModel(value) : value;
  };
}

const unitsOf = (key) => (setting(key) === "default" ? setting("units") : setting(key));
export const getDistanceSystem = () => unitsOf("distanceUnits");
export const getWeightSystem = () => unitsOf("weightUnits");
export const convertWeight = (pounds) => (getWeightSystem() === "metric" ? pounds / 2 : pounds);
export const convertDistance = (feet) =>
  getDistanceSystem() === "metric" ? [Math.round(feet * 30) / 100, "m"] : [feet, "ft"];

// The system itself runs on Foundry 13 only. On 14 the stand-in keeps its mode names and translates them.
export const ROLL_MODES = {
  publicroll: "public",
  gmroll: "gm",
  blindroll: "blind",
  selfroll: "self",
};

export function currentRollMode() {
  if (game.release.generation < 14) return game.settings.get("core", "rollMode");
  const mode = game.settings.get("core", "messageMode");
  return Object.keys(ROLL_MODES).find((key) => ROLL_MODES[key] === mode) ?? "publicroll";
}

export function applyRollMode(data, mode) {
  if (game.release.generation < 14) ChatMessage.applyRollMode(data, mode);
  else ChatMessage.applyMode(data, ROLL_MODES[mode]);
}
