// Small recordings for the tests.

import type { Cell } from "../board/cells";
import { nameOf, type Recording } from "./recording";

/** Item n is the cell (0, n). */
export function example(steps: number, fields: Partial<Recording> = {}): Recording {
  const row = [0, 1, 2, 3].map((col): Cell => [0, col]);
  const each = (value: number) => Array<number>(steps + 1).fill(value);
  return {
    ...{ name: "fill", source: [], suspect: -1, ending: "", finished: true },
    ...{ measure: "frontier", counts_cells: true, counts_looks: true, names_groups: false },
    ...{ items: row.map((cell) => [nameOf(cell), cell]), containers: [], names: [], values: [] },
    ...{ kinds: [[-1, "", []]], step_kinds: each(0), cells: each(-1), assigned: [] },
    ...{ opens: [], opened: [], labels: [] },
    ...{ calls: [], edits: [], looks: [], turns: [], arrows: [], prints: [] },
    ...{ numbers: [], numbers_from: "", route: [0, []] },
    ...fields,
  };
}
