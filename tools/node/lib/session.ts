import { attempt, native, RetickError, toJson, toPositions, type NativeSession } from "./native.js";
import type { Actor, Change, GoneActor, Input, InputResult, Point, Positions, State, Status, Who } from "./types.js";

/** The flags of `retick serve`. */
export interface SessionOptions {
  /** The packs beneath the scenario's own; later wins. */
  packs?: readonly string[];
  /** The recording to write. */
  record?: string;
  /** Make every tick durable before `step` returns. */
  sync?: boolean;
  /** Let the recording replace a file of another kind. */
  force?: boolean;
  /** How many ticks a rollback can go back: 72,000. */
  history?: number;
  seed?: number | bigint;
  /** A world, a save or `REC@TICK` to begin from. */
  from?: string;
  /** The part of that world to load: x1, z1, x2, z2. */
  area?: readonly [number, number, number, number];
  javaStats?: string;
}

/** A change must pass each part that is given. */
export interface Subscription {
  entities?: readonly Who[];
  /** Globs of field paths, and of `spawn`, `remove`, `block` and `occurrence.NAME`. */
  fields?: readonly string[];
  area?: { from: Point; to: Point; dimension?: string };
  /** Also give the actors that came, changed or went. */
  actors?: boolean;
}

/** The answer to a step. `digest` and `changes` cost nothing until they are read. */
export interface Step {
  readonly tick: number;
  readonly digest: string;
  /** One for each input. */
  readonly results: InputResult[];
  /** Read these before 200,000 more changes have come. */
  readonly changes: Change[];
  readonly actors?: (Actor | GoneActor)[];
  readonly durable?: number;
  readonly warnings?: string[];
  /** Why it ended before all its ticks were made, or why no more should be. */
  readonly stopped?: string;
}

/** A step whose getters are its own properties, so that it prints, spreads and compares as plain data. */
class LazyStep {
  // One descriptor for all steps keeps them of one shape, which V8 makes far sooner.
  static readonly #digestProperty: PropertyDescriptor = {
    enumerable: true,
    get(this: LazyStep) {
      return (this.#hashed.digest ??= this.#session.digest());
    },
  };
  static readonly #changesProperty: PropertyDescriptor = {
    enumerable: true,
    get(this: LazyStep) {
      return (this.#changes ??= this.#readChanges());
    },
  };

  readonly tick: number;
  readonly #session: NativeSession;
  readonly #number: number;
  readonly #hashed: { digest?: string };
  #changes?: Change[];

  constructor(session: NativeSession, number: number, tick: number, hashed: { digest?: string }) {
    this.tick = tick;
    this.#session = session;
    this.#number = number;
    this.#hashed = hashed;
    Object.defineProperty(this, "digest", LazyStep.#digestProperty);
    Object.defineProperty(this, "changes", LazyStep.#changesProperty);
  }

  #readChanges(): Change[] {
    const json = attempt(() => this.#session.changes(this.#number));
    if (json === null) throw new RetickError(`the changes of tick ${this.tick} are no longer kept; read them sooner`);
    return JSON.parse(json);
  }
}

/** A running world. Close it, so that its recording is finished. */
export class Session {
  /** What looked wrong in the scenario and its packs. */
  readonly warnings: string[];
  readonly #native: NativeSession;
  /** The last step's digest, which is filled in when it is read or when the next step has run. */
  #last: { digest?: string } = {};

  /** `scenario` is a path, or what such a file holds; paths in that are relative to the working directory. */
  constructor(scenario: string | object, options: SessionOptions = {}) {
    const isFork = scenario instanceof native.Session;
    this.#native = isFork ? scenario : attempt(() => new native.Session(toJson(scenario), toJson(options)));
    this.warnings = this.#status().warnings ?? [];
  }

  get tick(): number {
    return this.#status().tick;
  }

  get digest(): string {
    return this.#status().digest;
  }

  /** Makes `ticks` ticks. The inputs apply in the first. A bad one throws, and changes nothing. */
  step(inputs: readonly Input[] = [], { ticks }: { ticks?: number } = {}): Step {
    const request = Array.isArray(inputs) && inputs.length === 0 && ticks === undefined ? "{}" : toJson({ inputs, ticks });
    const [number, tick, outcome, digestBefore] = JSON.parse(attempt(() => this.#native.step(request)));
    this.#last.digest = digestBefore;
    this.#last = {};
    return Object.assign(new LazyStep(this.#native, number, tick, this.#last), outcome);
  }

  state(entities?: readonly Who[]): State {
    return this.#call({ do: "state", entities });
  }

  positions(): Positions {
    return toPositions(attempt(() => this.#native.positions()));
  }

  /** With a `viewer`, each has the interact text that this player would see. */
  actors(query: { entities?: readonly Who[]; viewer?: Who } = {}): Actor[] {
    return this.#call<{ actors: Actor[] }>({ ...query, do: "actors" }).actors;
  }

  /** Narrows the changes of later steps. With no argument, they are all given again. */
  subscribe(subscription: Subscription = {}): void {
    this.#call({ ...subscription, do: "subscribe" });
  }

  /** Goes back to just after `tick`. The recording reads as the history that is kept. */
  rollback(tick: number): Status {
    return this.#call({ do: "rollback", tick });
  }

  /** Reads the packs again. `packs` replace those beneath the scenario's own. */
  reload(packs?: readonly string[]): Status {
    return this.#call({ do: "reload", packs });
  }

  /** A session that goes on from here by itself, and records nothing. */
  fork(): Session {
    return new Session(attempt(() => this.#native.fork()));
  }

  /** Makes every tick so far durable. */
  flush(): Status {
    return this.#call({ do: "flush" });
  }

  close(): void {
    attempt(() => this.#native.close());
  }

  #status(): Status {
    return JSON.parse(attempt(() => this.#native.status()));
  }

  #call<T>(request: object): T {
    return JSON.parse(attempt(() => this.#native.call(toJson(request))));
  }
}
