const CONDITIONS = `blind dazzled deaf entangled fatigued exhausted grappled helpless paralyzed pinned
  fear sickened stunned shaken prone dead dying disabled stable unconscious staggered invisible banished`;

export const D35E = {
  sizeMods: {
    fine: 8,
    dim: 4,
    tiny: 2,
    sm: 1,
    med: 0,
    lg: -1,
    huge: -2,
    grg: -4,
    col: -8,
  },
  conditions: Object.fromEntries(
    CONDITIONS.split(/\s+/).map((id) => [id, id[0].toUpperCase() + id.slice(1)]),
  ),
};

export const SIZES = Object.keys(D35E.sizeMods);

/** The attack total of a card on which nothing was rolled to hit. */
export const NO_ATTACK_ROLL = -1337;
