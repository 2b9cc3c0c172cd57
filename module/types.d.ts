// The shapes that pass between the module's files. protocol.d.ts has the server's own.

/** A game system's own data, which Foundry's published types know nothing of. */
// biome-ignore lint/suspicious/noExplicitAny: this is the one name for it
type SystemData = any;

type HitOrder = OrderOf<"hit">;

/** What a HârnMaster card keeps of its latest amendment. */
type Amendment = Omit<AmendEffect, "kind" | "used">;

/** The functions that apply effects, by kind. */
type Appliers = { [Kind in Order["kind"]]?: (order: OrderOf<Kind>) => Promise<Receipt> };

/** What an AC penalty's item keeps. `stance` is the key under which worlds store its period. */
interface Penalty {
  value: number;
  stance: number;
  expiry: Expiry;
}

interface CombatState {
  id: string;
  round: number;
  current: string | null;
  order: { id: string; creature: string | null; name: string; initiative: number | null }[];
}

interface Clock {
  time: number;
  combats: CombatState[];
}

interface Declared {
  commit?: number;
  purpose?: string | null;
  flat_footed?: boolean;
  touch?: boolean;
  cover?: number;
  sneak?: boolean;
  no_sneak?: boolean;
  coup_de_grace?: boolean;
  smite?: string[];
  material?: string | null;
  ghost_touch?: boolean;
  mounted?: boolean;
  mount?: string | null;
  readied?: boolean;
  target?: string | null;
  brace?: string;
}

interface DeclarationOptions {
  stakes?: { share: number; bonus: number; penalty: number; dc: number; keep_feet: number }[];
  sneak?: string | null;
  smite?: boolean;
  /** It has a feat that helps a mounted charge. */
  rides?: boolean;
  /** It has a Mirror Image buff, and nobody has counted the images. */
  uncounted?: boolean;
  /** The GM has Heft resolve spells that have an attack roll. */
  spells?: boolean;
  /** Whether bracing would change its modifier. */
  brace?: boolean;
  strength?: { unbraced: string; braced: string; scope: string };
}

/** A weapon, and which of the roller's declarations could be true of it. */
interface Arms {
  id: string;
  name: string;
  /** It shoots something whose material the game system does not know. */
  ammunition?: boolean;
  /** It is magic, and the game system would not know if it were ghost touch. */
  magic?: boolean;
  lance: boolean;
  brace: boolean;
}

/** What the roller's browser asks of a system with hit points and AC. */
interface Declaring {
  /** The weapons in hand, for the HUD. */
  arms(actor: Actor.Implementation): Arms[];
  /** Starts listening for what ends a lasting declaration, such as a rest. */
  watch?(): void;
}

/** A creature's marks, and which of them its sheet gives it. Only a GM is told `crit_immune`. */
interface Marks {
  marked_miss_chance: number | null;
  images: number | null;
  dodge: string | null;
  total_defence: boolean | null;
  switched_on: string[] | null;
  crit_immune?: boolean | null;
  available: {
    miss_chances: number[];
    mirror_image: boolean;
    dodge: boolean;
    total_defence: number;
    switches: { name: string; amount: number }[];
  };
}

/** What only the roller's browser knows. A player can write anything here: it is input. */
interface Stamp {
  attacker: string;
  targets: string[];
  turn: { combat: string; round: number; current: string | null } | null;
  declared: Declared[];
  moved: number;
  heading: XY | null;
  attack: SystemData;
}

/** A creature, and the token that stands for it. */
interface Figure {
  actor: Actor.Implementation;
  token: TokenDocument.Implementation | null;
}

/** What a hit took from a damage pool, with all that an undo needs to give it back. */
interface PoolChange {
  id: string;
  /** What the pool held. */
  found: number;
  taken: number;
  emptied: boolean;
  /** The item's data, if it is deleted once it is empty. */
  deleted: SystemData;
}

/** How a system's damage pools are written to. */
interface Pools {
  /** Read-only. `earlier` are the changes that come first, and are not written yet. */
  plan(actor: Actor.Implementation, drains: Drain[], earlier: PoolChange[]): PoolChange[];
  /** Makes those of the changes that have not been made yet. */
  drain(actor: Actor.Implementation, changes: PoolChange[]): Promise<unknown>;
  refill(actor: Actor.Implementation, changes: PoolChange[]): Promise<unknown>;
}

/** How a system with hit points and AC is written to. */
interface Wounds {
  health(actor: Actor.Implementation): Health;
  maximum(actor: Actor.Implementation): number;
  /** For a system that rounds or limits hit points: what it would keep of these. */
  asStored?(health: Health): Health;
  /** What an actor update would leave. */
  healthAfter(actor: Actor.Implementation, changed: SystemData): Health;
  /** Sets hit points, along with the other `changes`, in one update of the actor. */
  write(
    actor: Actor.Implementation,
    health: Health,
    changes: object,
    options: object,
  ): Promise<unknown>;
  pools?: Pools;
  /** The `type` and `system` of an item that changes every AC by `value`. */
  penaltyItem(value: number): SystemData;
  /** The options with which that item is created, updated and deleted. */
  itemOptions?: SystemData;
  /** For a system that stores its AC totals: works them out anew after any write of that item. */
  recount?(actor: Actor.Implementation): Promise<unknown>;
}

/** How a system's conditions for wounds are read and written. `true` begins one, `false` ends it. */
interface StatusWriter {
  has(actor: Actor.Implementation, condition: string): boolean;
  /** What the system would set by itself, which stands in while token status is switched off. */
  ownThresholds?: Thresholds;
  /** The further conditions of a creature at this stage, such as `dying`, and with this health. */
  alongWith?(stage: string | undefined, health: Health): string[];
  /** For a system that keeps conditions in the actor's data: what joins the write of hit points. */
  changes?(conditions: Record<string, boolean>): Record<string, unknown>;
  /** Whatever must follow that write. */
  show(actor: Actor.Implementation, conditions: Record<string, boolean>): Promise<unknown>;
}

/** A game system. docs/adding-a-system.md tells what each part is for. */
interface Adapter {
  /** Starts stamping this browser's rolls. */
  watchRolls(): void | Promise<void>;
  /** Why this version of the system cannot be used, if it cannot. */
  incompatible(): string | null;
  describes(actor: Actor.Implementation): boolean;
  /** `whole` adds what only the roster and the odds need. */
  sheet(actor: Actor.Implementation, whole: boolean): SystemData | Promise<SystemData>;
  /** Whether the stamp is complete, for a system that stamps in two steps. */
  isComplete?(stamp: Stamp): boolean;
  /** Whom the author must own, if not the attacker. */
  reportedBy?(attacker: Figure, targets: Figure[]): Figure[];
  /** The stamp's attack, with what the GM's browser reads for itself. */
  attack(message: ChatMessage.Implementation, stamp: Stamp): SystemData | Promise<SystemData>;
  /** A selector for the system's buttons that apply the damage. */
  applyButtons: string;
  /** Changes the system's card as it is drawn, while Heft has the attack. */
  drawTaken(message: ChatMessage.Implementation, html: HTMLElement): void;
  /** Changes the system's cards that are not attacks, such as those that lead up to one. */
  drawRelated?(message: ChatMessage.Implementation, html: HTMLElement): void;
  /** Whether the system's button is still the way to apply an attack that Heft has. */
  mayApply?(message: ChatMessage.Implementation): boolean;
  setProne(actor: Actor.Implementation, prone: boolean): Promise<unknown>;
  /** Names this instance of the condition; null if the actor is not prone. */
  proneMark(actor: Actor.Implementation): string | null;
  wounds?: Wounds;
  /** A system that has `wounds` has this too. */
  status?: StatusWriter;
  declaring?: Declaring;
  /** Effects that only this system has. */
  effects?: Appliers;
}

declare const pf1: SystemData;

interface AssumeHookRan {
  ready: true;
}

interface FlagConfig {
  ChatMessage: {
    heft: {
      stamp: Stamp;
      owned: boolean;
      reserved: boolean;
      returned: { why: string; away: boolean };
      used: boolean;
      applied: Record<string, boolean>;
      card: string;
      held: boolean;
      // HârnMaster's cards: a result, an attack, a breakage check and an injury.
      mark: string;
      amended: Amendment;
      brace: string;
      overruled: boolean;
      injury: { key: string; impact: number };
    };
  };
  Actor: {
    heft: { receipts: { id: string; key: string; receipt: Receipt; unfinished?: boolean }[] };
  };
  Item: { heft: { penalty: Penalty } };
  Token: { heft: { number: number } };
}

interface SettingConfig {
  "heft.address": string;
  "heft.token": string;
  "heft.selfTestFailures": string;
  "heft.atTheRoll": string;
  "heft.uid": string;
  "heft.counter": number;
  "heft.desk": string;
  "heft.offers": string;
}
