// Small recordings for the tests.

import type { Cell } from "../board/cells";
import { nameOf, type Recording } from "./recording";

/** Item n is the cell (0, n). */
export function example(steps: number, fields: Partial<Recording> = {}): Recording {
  const row = [0, 1, 2, 3].map((col): Cell => [0, col]);
  const each = (value: number) => Array<number>(steps + 1).fill(value);
  return {
    ...{ name: "fill", source: [], suspect: -1, ending: "", finished: true, measure: "frontier" },
    ...{ items: row.map((cell) => [nameOf(cell), cell]), sentences: [], containers: [], names: [], values: [] },
    ...{ lines: each(-1), cells: each(-1), says: each(-1), depths: each(1) },
    ...{ opens: [], looks: [], peaks: [], opened: [], labels: [], reasons: [] },
    ...{ edits: [], assignments: [], prints: [] },
    ...fields,
  };
}
