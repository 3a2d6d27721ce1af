// A bookmark: what the Play page remembers of its board, and how it draws that board without Python.
//
// It is not a snapshot, whose shape changes from build to build. It holds what the player saw, and so no mine: the game
// itself is in the data folder.

import type { GameSnapshot, NewGame } from "../src/protocol";
import { SITE } from "./page";

interface Size {
  rows: number;
  cols: number;
  mines: number;
}

/** tools/site/worker/play.py reads it too. */
export interface Bookmark {
  size: Size;
  no_guess: boolean;
  /** The game under way, if there is one. Its key names its file. */
  game?: { key: string; view: string[]; mines_left: number; elapsed: number; paused: boolean };
}

const BLANK = SITE.game._snapshot as GameSnapshot;
const LEVELS = SITE.game.levels as Record<string, Size>;
const MAX_SIDE = SITE.game.max_side as number;

const sizeOf = ({ view, mines }: GameSnapshot): Size => ({ rows: view.length, cols: view[0]?.length ?? 0, mines });
const isWithin = (value: number, least: number, most: number) =>
  Number.isInteger(value) && least <= value && value <= most;

function isSize({ rows, cols, mines }: Size): boolean {
  return isWithin(rows, 1, MAX_SIDE) && isWithin(cols, 1, MAX_SIDE) && isWithin(mines, 0, rows * cols - 1);
}

function isGame({ key, view, mines_left, elapsed }: NonNullable<Bookmark["game"]>, { rows, cols }: Size): boolean {
  const row = new RegExp(`^[#F?.1-8]{${cols}}$`);
  const isView = Array.isArray(view) && view.length === rows && view.every((each) => row.test(each) && each.length);
  return isView && typeof key === "string" && Number.isInteger(mines_left) && Number.isFinite(elapsed) && elapsed >= 0;
}

/** As much of a kept value as is sound. Another build may have written it, so it may be anything. */
export function asBookmark(kept: unknown): Bookmark {
  const { size, no_guess, game }: Partial<Bookmark> = kept ?? {};
  if (!size || !isSize(size)) return { size: sizeOf(BLANK), no_guess: no_guess === true };
  return { size, no_guess: no_guess === true, game: game && isGame(game, size) ? game : undefined };
}

/** With no `key`, the game is not one that Python can open again. */
export function bookmarkOf(snapshot: GameSnapshot, key?: string | null): Bookmark {
  const { view, mines_left, elapsed, no_guess, paused, unattended } = snapshot;
  const game = key ? { key, view, mines_left, elapsed, paused: paused && !unattended } : undefined;
  return { size: sizeOf(snapshot), no_guess, game };
}

/** The board that a gesture asks for, if there is such a size. Python may still find it too crowded for No guessing. */
export function afterNewGame(
  { size, no_guess }: Bookmark,
  { level, rows, cols, mines }: NewGame,
): Bookmark | undefined {
  if (rows === undefined) return { size: LEVELS[level ?? ""] ?? size, no_guess };
  const typed = { rows: Number(rows), cols: Number(cols), mines: Number(mines || Number.NaN) };
  return isSize(typed) ? { size: typed, no_guess } : undefined;
}

/** A snapshot to draw until Python's own comes. Its clock runs while the page shows it. */
export function snapshotOf({ size, no_guess, game }: Bookmark): GameSnapshot {
  const { rows, cols, mines } = size;
  const level = Object.entries(LEVELS).find(([, it]) => it.rows === rows && it.cols === cols && it.mines === mines);
  const board = { ...BLANK, level: level?.[0] ?? "custom", mines, no_guess };
  if (!game) return { ...board, view: Array(rows).fill("#".repeat(cols)), mines_left: mines };
  const { view, mines_left, elapsed, paused } = game;
  return { ...board, view, mines_left, elapsed, status: "playing", can_undo: true, paused: true, unattended: !paused };
}
