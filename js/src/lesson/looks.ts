// How each cell of a lesson looks at one step.

import { type Cell, type Look, same, stateOf } from "../board/cells";
import { islandColors, LAND, orderColors, paintColors, WATER } from "./colors";
import { type Lesson, nameOf, type Recording, type State } from "./recording";

export interface Overlay {
  /** Whether open cells are coloured by when they opened. */
  order: boolean;
  /** In Predict, the cell that opened after the last guess, and that guess if it was wrong. */
  answer?: Cell;
  miss?: Cell;
}

/** Each takes what the grid held at first, and the label that the fill has given the cell since, if any. */
const FACES: Record<Lesson["problem"], (held: string, label?: string) => Look> = {
  minesweeper: (held, label) => ({ state: stateOf(label), marks: held === "*" && !label ? "mine" : "" }),
  paint(held, label) {
    const digit = label ?? held;
    const spoken = `${label ? "painted " : ""}colour ${digit}`;
    return { state: digit, marks: "", text: digit, spoken, colors: paintColors(digit) };
  },
  islands(held, label) {
    if (!label) return { state: held === "1" ? "land" : "water", marks: "", colors: held === "1" ? LAND : WATER };
    return { state: "island", marks: "", text: label, spoken: `island ${label}`, colors: islandColors(Number(label)) };
  },
};

export function looks(lesson: Lesson, recording: Recording, state: State, overlay: Overlay): (cell: Cell) => Look {
  return (cell) => {
    const name = nameOf(cell);
    const order = state.opened.get(name);
    const look = FACES[lesson.problem](lesson.grid[cell[0]]?.[cell[1]] ?? "", recording.labels[order ?? -1]);
    const marks = [];
    if (same(cell, lesson.start)) marks.push("start");
    if (same(cell, state.cell)) marks.push("current");
    if (state.waiting.has(name)) marks.push("waiting");
    else if (state.seen.has(name)) marks.push("seen");
    if (look.marks) marks.push(look.marks);
    if (same(cell, overlay.answer)) marks.push("answer");
    if (same(cell, overlay.miss)) marks.push("miss");
    look.marks = marks.join(" ");
    if (overlay.order && order !== undefined) look.colors = orderColors(order, recording.opened.length);
    return look;
  };
}
