// A finished game, moment by moment, as widgets/review.py writes it. Nothing here touches the page.

import { type Cell, type Look, same, stateOf } from "../board/cells";

export type Verdict = "safe" | "forced-guess" | "needless-guess" | "certain-mine";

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
  /** The move that came next, with its time in seconds, and the verdict on it. A flag has no verdict. */
  next: { cell: Cell; at: number } | null;
  verdict: Verdict | null;
  better: Cell | null;
}

export interface ReviewData {
  rows: number;
  cols: number;
  summary: string;
  moments: Moment[];
}

const NO_FIGURE = 101;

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

export class Timeline {
  /** How many moves have been made on the board that `lookOf` shows. */
  made = -1;
  readonly last: number;
  /** The moments before each guess or certain mine. */
  readonly risks: number[];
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
    this.mistakes = this.risks.filter((index) => moments[index]?.verdict !== "forced-guess");
    this.goTo(this.last);
  }

  get moment(): Moment {
    return this.data.moments[this.made] as Moment;
  }

  /** The move to mark: the next one, or at the end the last one. */
  get played(): Cell | null {
    return (this.moment.next ?? this.data.moments[this.made - 1]?.next)?.cell ?? null;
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

  lookOf(): (cell: Cell) => Look {
    const [{ odds, outside, better }, played] = [this.moment, this.played];
    return (cell) => {
      const place = cell[0] * this.data.cols + cell[1];
      const state = stateOf(String.fromCharCode(this.labels.cells[place] ?? 0));
      const marks = same(cell, played) ? "played" : same(cell, better) ? "better" : "";
      if (odds === null || (state !== "covered" && state !== "question")) return { state, marks };
      const percent = this.odds.cells[place];
      if (percent !== NO_FIGURE) return { state, marks, odds: percent };
      return marks && outside !== null ? { state, marks, odds: outside } : { state, marks };
    };
  }

  private swap(index: number): void {
    this.labels.swap(index);
    this.odds.swap(index);
  }
}
