// Generated from server/heft/protocol by `python -m tests.protocol.declarations`. Do not edit.
// biome-ignore-all format: generated

type Order = OrderFields & (ClaimEffect | CardEffect | HitEffect | PenaltyEffect | MoveEffect | ProneEffect | AmendEffect | BreakEffect);

type OrderOf<Kind extends Order["kind"]> = Extract<Order, { kind: Kind }>;

/** Sets what a HârnMaster card shows. `impact` is what its injury button carries. */
interface AmendEffect {
  kind: "amend";
  state: "amended" | "held" | "undone";
  impact: number | null;
  formula: string | null;
  sum: string | null;
  stumbled: boolean;
  broken: "attacker" | "defender" | "neither" | null;
  used: boolean;
}

/** All of an attack has been written: for the first time, or again after a ruling. */
interface Announcement {
  key: string;
  event: "landed" | "changed";
}

/** The answer to `sync`, `attack` and `receipts`. Only the fields that were set are sent. */
interface Answer {
  lease: boolean;
  effects: Order[];
  more?: boolean;
  counter?: number | null;
  declaration_options?: PublishedOptions;
  restored?: "world" | "ledger" | null;
  handed_back?: HandedBack;
  notices?: string[] | null;
  announcements?: Announcement[];
}

/** Who may read a chat message, in Foundry's own fields. An empty `whisper` is public. */
interface Audience {
  author: string | null;
  whisper: string[];
  blind: boolean;
}

/** Breaks a weapon, or makes whole one that the game system broke. */
interface BreakEffect {
  kind: "break";
  creature: string;
  item: string;
  broken: boolean;
}

/** Posts or edits Heft's chat card. A `held` one goes to the GMs alone. */
interface CardEffect {
  kind: "card";
  html: string;
  held: boolean;
  revised: boolean;
  audience: Audience;
}

/** Marks the roll as Heft's, or with `owned` false hands it back and says `why`. */
interface ClaimEffect {
  kind: "claim";
  owned: boolean;
  taken_back: number;
  why: string;
  applied: number[];
}

/** Points that a damage pool soaks. `pool` is the id of the item that holds it. */
interface Drain {
  pool: string;
  points: number;
}

/** When a period ends: at `combatant`'s turn in `round`, or outside combat at `until_time`. */
interface Expiry {
  creature: string;
  since_time: number;
  until_time: number;
  combat: string | null;
  combatant: string | null;
  since_round: number;
  round: number;
  early: boolean;
  deadline: number | null;
}

/** Heft leaves the attack to the game system. An `expected` one needs no word to the table. */
interface HandedBack {
  why: string;
  expected: boolean;
}

interface Health {
  hp: number;
  temp: number;
  nonlethal: number;
}

/** Deals `lethal` and `nonlethal` damage, which are final figures, and drains pools. */
interface HitEffect {
  kind: "hit";
  creature: string;
  lethal: number;
  nonlethal: number;
  drains: Drain[];
  thresholds: Thresholds | null;
}

/** Moves a token that still stands at `start` straight on, by at most `distance`. */
interface MoveEffect {
  kind: "move";
  token: string;
  start: XY;
  heading: XY;
  distance: number;
}

/** One effect to apply, for the attack with this `key`. */
interface OrderFields {
  id: string;
  key: string;
  reverses?: Receipt;
  confirm_only?: boolean;
  amend_only?: boolean;
}

/** Sets a creature's AC penalty until its `expiry`. A `value` of 0 removes it. */
interface PenaltyEffect {
  kind: "penalty";
  creature: string;
  value: number;
  period: number;
  expiry: Expiry;
}

/** A position or a direction on the map. */
interface XY {
  x: number;
  y: number;
}

/** Lays a creature prone. */
interface ProneEffect {
  kind: "prone";
  creature: string;
}

/** What creatures may declare. `tokens` gives an index into `options` for an actor's unlinked tokens, and `creatures` for any other creature, and for a token that differs. */
interface PublishedOptions {
  options: SystemData[];
  tokens: SystemData;
  creatures: SystemData;
}

/** What an effect really changed. */
interface Receipt {
  status: "done" | "skipped" | "failed" | "unconfirmed" | "refused";
  reason?: string;
  before?: Health;
  after?: Health;
  start?: XY;
  end?: XY;
  walled_off?: string[] | null;
  mark?: string | null;
  system?: SystemData;
}

/** A creature has each status at or below these hit points, and never if that is None. */
interface Thresholds {
  disabled: number | null;
  dying: number | null;
  dead: number | null;
  defeated: number | null;
}
