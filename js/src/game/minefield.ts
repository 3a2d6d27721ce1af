// The minefield: a grid that shows the game's view, and turns clicks and keys into moves.

import { block, type Cell, canOpen, isOpen, type Look, same, stateOf } from "../board/cells";
import { Grid } from "../board/grid";
import { type Button, bindKeyboard, bindPointer } from "../board/input";
import type { GameGesture, GameSnapshot, Play } from "../protocol";
import { isOver, type Pending, type Send, sizeOf } from "./component";
import type { Layout } from "./layout";
import { oddsOf } from "./odds";

const COVERED: Look = { state: "covered", marks: "" };

interface MinefieldOptions {
  layout(): Layout;
  flagMode(): boolean;
  /** Is told whether a cell is held down. */
  onHold(isHeld: boolean): void;
}

export type Minefield = ReturnType<typeof minefield>;

/** The board of a game. The review may borrow it to draw on. */
export function minefield(first: GameSnapshot, send: Send, options: MinefieldOptions, signal: AbortSignal) {
  const grid = new Grid("Minefield", signal);
  let snapshot = first;
  let pressed: HTMLElement[] = [];
  let borrowed: LookOf | undefined;
  let pointedFor = "";
  grid.element.classList.add("msw-minefield");

  /** The move that a button makes. It goes by what the player saw, so a click on a cell that has just flooded open is no chord. */
  function moveFor(button: Button, [row, col]: Cell): Play["type"] {
    if (button === "both" || (button === "primary" && isOpen(stateOf(snapshot.view[row]?.[col])))) return "chord";
    return button === "secondary" || options.flagMode() ? "flag" : "reveal";
  }

  function cellsUnder(button: Button, cell: Cell | null): Cell[] {
    if (!cell || isOver(snapshot)) return [];
    return { reveal: [cell], chord: block(cell), flag: [] }[moveFor(button, cell)];
  }

  function hold(button: Button, cell: Cell | null): void {
    for (const node of pressed) delete node.dataset.pressed;
    pressed = cellsUnder(button, cell).flatMap((each) => grid.nodeAt(each) ?? []);
    for (const node of pressed) node.dataset.pressed = "";
    options.onHold(pressed.length > 0);
  }

  /** The cells stay down, now as "pending", until Python answers. Popping up for that moment would flicker. */
  function release(button: Button, cell: Cell): void {
    if (!borrowed && !snapshot.paused) send({ type: moveFor(button, cell), cell });
    hold(button, null);
  }

  const primary = (cell: Cell) => release("primary", cell);
  bindPointer(grid, { hold, release }, signal);
  bindKeyboard(grid, { enter: primary, " ": primary, f: (cell) => release("secondary", cell) });

  function draw(lookOf: LookOf): void {
    const { side, boardHeight, turned } = options.layout();
    grid.element.style.maxHeight = `${boardHeight}px`;
    grid.show(...sizeOf(snapshot), side, lookOf, turned);
  }

  function show(next: GameSnapshot, { waiting }: Pending): void {
    snapshot = next;
    draw(borrowed ?? looks(next, waiting));
    grid.board.classList.toggle("msw-won", next.status === "won");
    const { cell, text, hints } = next.note;
    const occasion = [next.game, hints, cell, text].join();
    if (occasion === pointedFor) return;
    pointedFor = occasion;
    const explosion = explosionIn(next);
    if (explosion)
      grid.point(explosion, 1); // The safe cell that the note names may lie far from it.
    else if (cell) grid.point(cell);
  }

  /** The review draws on this grid. With no looks, the game has it back from the next `show`. */
  function lend(lookOf?: LookOf, pointAt?: Cell | null): void {
    borrowed = lookOf;
    if (lookOf) draw(lookOf);
    if (pointAt) grid.point(pointAt);
  }

  return { element: grid.element, show, lend, focus: () => grid.focus(grid.cursor) };
}

export type LookOf = (cell: Cell) => Look;

/** The first mine that went off, in a game that is lost. */
function explosionIn({ view, status }: GameSnapshot): Cell | undefined {
  if (status !== "lost") return undefined;
  const row = view.findIndex((line) => line.includes("!"));
  return [row, view[row]?.indexOf("!") ?? 0];
}

/** How each cell looks: as Python last said, with the gestures that it has yet to answer on top. */
export function looks(snapshot: GameSnapshot, waiting: GameGesture[]): LookOf {
  if (snapshot.paused) return () => COVERED;
  const { view, note, mine_map, start } = snapshot;
  const [rows, cols] = sizeOf(snapshot);
  const odds = oddsOf(snapshot);
  const placeOf = ([row, col]: Cell) => row * cols + col;
  const flagged = new Map<number, string>();
  const marked = new Map<number, string>();
  const stateAt = (cell: Cell) => flagged.get(placeOf(cell)) ?? stateOf(view[cell[0]]?.[cell[1]]);
  const onBoard = ([row, col]: Cell) => row >= 0 && row < rows && col >= 0 && col < cols;

  for (const cell of note.named) marked.set(placeOf(cell), "named");
  for (const cell of note.mines) marked.set(placeOf(cell), "proved");
  for (const cell of note.numbers) marked.set(placeOf(cell), "reason");
  if (note.cell) marked.set(placeOf(note.cell), "hint");
  if (start) marked.set(placeOf(start), note.hints && same(start, note.cell) ? "hint start" : "start");

  for (const gesture of isOver(snapshot) ? [] : waiting) {
    if (gesture.type === "flag") {
      flagged.set(placeOf(gesture.cell), afterFlag(stateAt(gesture.cell), snapshot.question_marks));
    } else if (gesture.type === "reveal" || gesture.type === "chord") {
      const cells = gesture.type === "chord" ? block(gesture.cell).filter(onBoard) : [gesture.cell];
      for (const cell of cells) if (canOpen(stateAt(cell))) marked.set(placeOf(cell), "pending");
    }
  }

  return (cell) => {
    const [place, state] = [placeOf(cell), stateAt(cell)];
    let marks = marked.get(place) ?? "";
    if (mine_map && !isOpen(state) && !isOver(snapshot) && mine_map[cell[0]]?.[cell[1]] === "*") {
      marks = `${marks} mine`.trim();
    }
    const tone = marks.startsWith("hint") ? note.kind : marks.startsWith("start") ? "safe" : undefined;
    const isWrongFlag = tone === "safe" && (state === "flag" || state === "wrong-flag"); // A tick would approve of it.
    const figure = canOpen(state) ? odds?.figureAt(cell) : undefined;
    return { state, marks, tone: isWrongFlag ? "mistake" : (tone ?? undefined), odds: figure };
  };
}

/** The state that a flag gesture will lead to: a forecast for a slow kernel, which Python's answer replaces. */
function afterFlag(state: string, questionMarks: boolean): string {
  const next: Record<string, string> = {
    covered: "flag",
    flag: questionMarks ? "question" : "covered",
    question: "covered",
  };
  return next[state] ?? state;
}
