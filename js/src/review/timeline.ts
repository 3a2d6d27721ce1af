// A finished game, moment by moment, as Python writes it for the review. Nothing here touches the page.

import { type Cell, canOpen, type Look, oddsElsewhere, same, stateOf, type Tone } from "../board/cells";
import { timer } from "../lifetime";

const TONES: Record<Verdict, Tone> = {
  safe: "safe",
  "forced-guess": "guess",
  "needless-guess": "mistake",
  "certain-mine": "mistake",
  "wrong-flag": "mistake",
};
const QUICKEST_MOVE = 200; // Milliseconds. A bot's moves take no time, and would all show at once.
const NO_FIGURE = 101;
const TICK = 100; // The clock runs on while the player thought, so that a long wait does not look like a hang.

export type Verdict = "safe" | "forced-guess" | "needless-guess" | "certain-mine" | "wrong-flag";

/** Runs of changed cells: where each starts, and a character for each cell in it. */
export type Patch = [start: number, values: string][];

/** The board after some number of moves. */
export interface Moment {
  labels: Patch;
  /** Each character's code is a percentage, or NO_FIGURE. It is null where there are no odds. */
  odds: Patch | null;
  /** The percentage of the covered cells that have NO_FIGURE. */
  outside: number | null;
  text: string;
  /** The move that came next, with its time in seconds, and the verdict on it. A flag has one only if it is wrong. */
  next: { cell: Cell; at: number } | null;
  verdict: Verdict | null;
  better: Cell | null;
  /** The wrong flags that the text names. */
  wrong: Cell[];
}

export interface ReviewData {
  rows: number;
  cols: number;
  summary: string;
  moments: Moment[];
}

/** A byte for each cell. A patch swaps its values with the cells', so applying it again takes it back. */
class Layer {
  readonly cells: Uint8Array;
  private readonly patches: [start: number, values: Uint8Array][][];

  constructor(size: number, fill: number, patches: Patch[]) {
    this.cells = new Uint8Array(size).fill(fill);
    const bytes = new TextEncoder();
    this.patches = patches.map((patch) => patch.map(([start, values]) => [start, bytes.encode(values)]));
  }

  swap(index: number): void {
    for (const [start, values] of this.patches[index] ?? []) {
      for (let offset = 0; offset < values.length; offset++) {
        const held = this.cells[start + offset] ?? 0;
        this.cells[start + offset] = values[offset] ?? 0;
        values[offset] = held;
      }
    }
  }
}

/** A position in a finished game, which can move to any other. */
export class ReviewTimeline {
  /** How many moves have been made on the board that `lookOf` shows. */
  made = -1;
  readonly last: number;
  /** The moments before each guess, certain mine or wrong flag. */
  readonly risks: number[];
  /** Those of them that put no flag. */
  readonly guesses: number[];
  /** Those of them at which there was no need for the risk. */
  readonly mistakes: number[];
  private readonly labels: Layer;
  private readonly odds: Layer;

  constructor(readonly data: ReviewData) {
    const { rows, cols, moments } = data;
    const labels = moments.map((moment) => moment.labels);
    const odds = moments.map((moment) => moment.odds ?? []);
    this.labels = new Layer(rows * cols, "#".charCodeAt(0), labels);
    this.odds = new Layer(rows * cols, NO_FIGURE, odds);
    this.last = moments.length - 1;
    this.risks = moments.flatMap(({ verdict }, index) => (verdict && verdict !== "safe" ? [index] : []));
    this.guesses = this.risks.filter((index) => moments[index]?.verdict !== "wrong-flag");
    this.mistakes = this.risks.filter((index) => moments[index]?.verdict !== "forced-guess");
    this.goTo(this.last);
  }

  get moment(): Moment {
    return this.data.moments[this.made] as Moment;
  }

  /** What to say of this moment. */
  get text(): string {
    const { text, outside } = this.moment;
    return outside === null ? text : `${text} ${oddsElsewhere(outside)}`;
  }

  /** The cell of the move to mark. */
  get played(): Cell | null {
    return this.marked?.next?.cell ?? null;
  }

  /** The moment before the move to mark, which is the next one, or at the end the last one. */
  private get marked(): Moment | undefined {
    return this.moment.next ? this.moment : this.data.moments[this.made - 1];
  }

  goTo(made: number): void {
    const target = Math.max(0, Math.min(made, this.last));
    while (this.made < target) this.swap(++this.made);
    while (this.made > target) this.swap(this.made--);
  }

  /** The seconds on the clock when so many moves had been made. */
  timeOf(made: number): number {
    return this.data.moments[Math.max(made - 1, 0)]?.next?.at ?? 0;
  }

  /** The first mistake after this moment. From the last one it goes round to the first. */
  nextMistake(): number | undefined {
    return this.mistakes.find((index) => index > this.made) ?? this.mistakes[0];
  }

  /** How each cell looks at this moment. */
  lookOf(): (cell: Cell) => Look {
    const [{ odds, better, wrong }, played] = [this.moment, this.played];
    const { verdict, outside } = this.marked ?? this.moment;
    const placeOf = ([row, col]: Cell) => row * this.data.cols + col;

    /** A cell away from every number has a figure only where it is marked. */
    const percentAt = (cell: Cell, isMarked: boolean) => {
      const percent = this.odds.cells[placeOf(cell)];
      return percent !== NO_FIGURE ? percent : isMarked ? (outside ?? undefined) : undefined;
    };

    const markOf = (cell: Cell): string => {
      if (same(cell, played)) return "played";
      if (wrong.some((flag) => same(cell, flag))) return "wrong";
      return same(cell, better) ? "better" : "";
    };

    const toneOf = (cell: Cell, mark: string): Tone | undefined => {
      if (mark === "played") return verdict ? TONES[verdict] : undefined;
      if (mark === "wrong") return "mistake";
      return verdict === "needless-guess" || percentAt(cell, true) === 0 ? "safe" : "guess";
    };

    return (cell) => {
      const state = stateOf(String.fromCharCode(this.labels.cells[placeOf(cell)] ?? 0));
      const marks = markOf(cell);
      const hasOdds = odds !== null && canOpen(state);
      const tone = marks ? toneOf(cell, marks) : undefined;
      return { state, marks, tone, odds: hasOdds ? percentAt(cell, marks !== "") : undefined };
    };
  }

  private swap(index: number): void {
    this.labels.swap(index);
    this.odds.swap(index);
  }
}

/** Plays a game back at its own pace. `show` gets the seconds on the game's clock, and null once it has stopped. */
export function playback(timeline: ReviewTimeline, show: (seconds: number | null) => void, signal: AbortSignal) {
  const ticks = timer(signal);

  function play(): void {
    if (timeline.made === timeline.last) timeline.goTo(0);
    awaitMove();
  }

  function awaitMove(): void {
    const [from, to] = [timeline.timeOf(timeline.made), timeline.timeOf(timeline.made + 1)];
    const began = performance.now();
    const length = Math.max(1000 * (to - from), QUICKEST_MOVE);

    function tick(): void {
      const waited = performance.now() - began;
      if (waited < length) {
        ticks.set(Math.min(length - waited, TICK), tick);
        show(Math.min(from + waited / 1000, to));
        return;
      }
      timeline.goTo(timeline.made + 1);
      if (timeline.made < timeline.last) awaitMove();
      else show(null);
    }

    tick();
  }

  return { play, stop: ticks.stop, isPlaying: ticks.isSet };
}
