// How each cell of a lesson looks at one step: its face from the problem's style, and the marks on top.

import { type Cell, type Look, same } from "../board/cells";
import { type Lesson, nameOf, type Recording, type State } from "./recording";
import { colorsOf, type Face, faceOf, numberedFace, orderFill, type Style } from "./style";

export interface Overlay {
  /** Whether open cells are coloured by when they opened. */
  order: boolean;
  /** The cell of the call that is picked in the list. */
  picked?: Cell | null;
  /** In Predict, the cell that opened after the last guess, and that guess if it was wrong. */
  answer?: Cell;
  miss?: Cell;
}

export function lookOf(style: Style, face: Face, marks = "", fill = face.fill): Look {
  const { state, text, note, name } = face;
  return { state, text, note, spoken: name || undefined, marks, colors: colorsOf(style, fill) };
}

/** The look of every cell, row by row. */
export function looksOf(lesson: Lesson, recording: Recording, state: State, overlay: Overlay): Look[][] {
  const { style, grid, start, goal } = lesson;
  const path = new Set(state.path.map(nameOf));
  const route = new Set(state.route.map(nameOf));
  const hasNumbersBeside = recording.numbers.length > 0 && recording.labels.every((label) => label === null);
  const alreadyOpen = new Set(lesson.already_open?.map(nameOf));

  function look(value: string, cell: Cell): Look {
    const name = nameOf(cell);
    const update = state.opened.get(name);
    const label = update?.label ?? (alreadyOpen.has(name) ? value : undefined);
    const number = state.numbers.get(name);
    const face =
      number !== undefined || hasNumbersBeside
        ? numberedFace(style, value, label, number)
        : faceOf(style, value, label);
    const marks = [];
    if (same(cell, start)) marks.push("start");
    if (same(cell, goal)) marks.push("goal");
    if (same(cell, state.cell)) marks.push("current");
    const isVisited = update && (label === undefined || style.marks_visits);
    if (route.has(name)) marks.push("route");
    else if (isVisited && !overlay.order) marks.push("visited");
    if (path.has(name)) marks.push("path");
    else if (state.waiting.has(name)) marks.push("waiting");
    else if (state.seen.has(name) && !update) marks.push("seen");
    if (face.mine) marks.push("mine");
    if (same(cell, overlay.picked)) marks.push("picked");
    if (same(cell, overlay.answer)) marks.push("answer");
    if (same(cell, overlay.miss)) marks.push("miss");
    const fill = overlay.order && update ? orderFill(style, update.order, recording.opened.length) : face.fill;
    const plain = lookOf(style, face, marks.join(" "), route.has(name) ? style.route : fill);
    return number ? { ...plain, number: `${number} in ${recording.numbers_from}` } : plain;
  }

  return grid.map((values, row) => Array.from(values, (value, col) => look(value, [row, col])));
}
