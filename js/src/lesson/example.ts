// Small recordings for the tests.

import type { Cell } from "../board/cells";
import { nameOf, type Recording } from "./recording";

/** Item n is the cell (0, n). */
export function example(steps: number, fields: Partial<Recording> = {}): Recording {
  const row = [0, 1, 2, 3].map((col): Cell => [0, col]);
  const each = (value: number) => Array<number>(steps + 1).fill(value);
  return {
    ...{ name: "fill", source: [], suspect: -1, ending: "", finished: true },
    ...{ measure: "frontier", counts_cells: true, counts_looks: true, numbers_groups: false },
    ...{ items: row.map((cell) => [nameOf(cell), cell]), sentences: [], containers: [], names: [], values: [] },
    ...{ kinds: [[-1, "", []]], step_kinds: each(0), cells: each(-1), assigned: [] },
    ...{ opens: [], opened: [], labels: [], reasons: [] },
    ...{ calls: [], edits: [], looks: [], arrows: [], prints: [] },
    ...fields,
  };
}
