// The Minesweeper widget, put together from its parts.

import type { AnyModel } from "@anywidget/types";
import { element, frame, isHostKey } from "../dom";
import { connect, listen } from "../kernel";
import { PATIENCE } from "../line";
import type { ExportReply, GameGesture, TimesReply } from "../protocol";
import { timer } from "../timer";
import { aids } from "./aids";
import { field } from "./field";
import { header } from "./header";
import { gauge, layoutFor, stacked } from "./layout";
import { level } from "./level";
import { menu } from "./menu/menu";
import { messageLine } from "./message";
import { type Outlook, type Part, type Send, type Snapshot, sizeOf } from "./part";
import { pause } from "./pause";
import { replayPlace, reviewPlace } from "./places";
import { solve } from "./solve";
import { toolbar } from "./toolbar";

const NEED_THE_BOARD = ["hint", "solve", "odds", "mines", "review"];

export function renderGame(model: AnyModel, signal: AbortSignal): HTMLElement {
  const snapshot = (): Snapshot => model.get("_snapshot");
  const space = gauge(show, signal);
  const layout = () => layoutFor(space.room(), sizeOf(snapshot()), model.get("cell_size"));
  const kernel = connect(model, signal, show);
  const recently = timer(signal);

  const send: Send = (gesture, { onDone, errorPlace = kernel.element } = {}) => {
    recently.set(PATIENCE, show);
    kernel.send({ ...gesture, game: snapshot().game }, onDone);
    if (gesture.type !== "hello" && kernel.error.parentNode !== errorPlace) errorPlace.prepend(kernel.error);
    solver.hear(gesture);
    if (NEED_THE_BOARD.includes(gesture.type)) replay.close();
  };

  function refuse(why: string, errorPlace: HTMLElement): void {
    errorPlace.prepend(kernel.error);
    kernel.refuse(why);
  }

  function outlook(): Outlook {
    const { state } = kernel.line;
    const unanswered = kernel.line.unanswered as GameGesture[];
    const justSent = recently.isSet() ? unanswered : [];
    const hasKernel = state === "live" || state === "busy";
    return { waiting: hasKernel ? unanswered : justSent, justSent, hasKernel };
  }

  const bringIntoView = () => game.scrollIntoView({ block: "nearest" });
  const board = field(snapshot(), send, { cellSize: () => layout().side, flagMode: () => helps.flagMode() }, signal);
  const stage = { model, send, board, redraw: show, bringIntoView };
  const [replay, review] = [replayPlace(stage, signal), reviewPlace(stage, signal)];
  const [solver, pausing] = [solve(send, signal), pause(send, board, signal)];
  const [levels, more] = [level(send, bringIntoView), menu(send, refuse)];
  const helps = aids(send, solver.element, replay.open);
  const line = messageLine(send, { review: review.open, notes: kernel.element, shelf: more.shelf, welcomeBack });
  const [tools, top] = [toolbar(send, pausing.element, more.opener), header(send, signal)];

  const centre = element("div", "stage", {}, board.element, pausing.cover, replay.element);
  const above = [levels.element, levels.form, tools.element, more.element, top.element];
  const game = frame("game", "Minesweeper", ...above, centre, helps.element, line.element, review.element);
  const parts: Part[] = [board, top, levels, tools, more, helps, solver, pausing, line];

  function welcomeBack(): void {
    if (game.matches(":focus-within")) board.focus();
    bringIntoView();
  }

  function show(): void {
    for (const place of [replay, review]) place.show(snapshot());
    const name = replay.isOpen() ? stacked(space.room()) : layout().name;
    if (game.dataset.layout !== name) game.dataset.layout = name;
    const ahead = outlook();
    for (const part of parts) part.show(snapshot(), ahead);
  }

  // Except beside the board, the menu lies over it.
  centre.addEventListener("pointerdown", () => game.dataset.layout === "beside" || more.close());
  game.addEventListener("keydown", (event) => {
    if (!isPlainKey(event, game)) return;
    if (event.key.toLowerCase() === "n") send({ type: "new" });
    if (event.key.toLowerCase() === "p") pausing.element.click();
  });
  listen(model, "change:cell_size", signal, show);
  listen(model, "msg:custom", signal, (reply: ExportReply | TimesReply) => more.receive(reply));
  send({ type: "hello" }); // The snapshot at hand may be old, and so may its clock.
  return element("div", "root", {}, game, space.element);
}

/** Whether a key is meant for the game, and not for the browser, a field or the replay. */
function isPlainKey(event: KeyboardEvent, game: HTMLElement): boolean {
  const target = event.target as HTMLElement;
  const typing = target.matches("textarea, select, input[type=number]") || target.closest(".msw-frame") !== game;
  return !(typing || isHostKey(event) || event.ctrlKey || event.metaKey || event.altKey || event.repeat);
}
