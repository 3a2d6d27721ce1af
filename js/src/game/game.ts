// The Minesweeper widget, put together from its components.

import type { AnyModel } from "@anywidget/types";
import { element, ignoreStrayClicks, setData } from "../dom";
import { frame, isHostKey } from "../frame";
import { scrollIntoSight, standalone } from "../host";
import { connect } from "../kernel";
import { listen, timer } from "../lifetime";
import { PATIENCE } from "../outbox";
import type { ExportReply, GameGesture, GameSnapshot, TimesReply } from "../protocol";
import { type Component, type Pending, type Send, sizeOf } from "./component";
import { controls, pause, solve } from "./controls";
import { header } from "./header";
import { gauge, type Layout, layoutFor, stacked } from "./layout";
import { level } from "./level";
import { menu } from "./menu";
import { messageLine } from "./message";
import { minefield } from "./minefield";
import { replayMode, reviewMode } from "./modes";
import { reportPresence } from "./presence";

const NEED_THE_BOARD = ["hint", "solve", "odds", "mines", "review"];
const LARGEST_CELL = { notebook: 44, standalone: 72 };

/** One view of a game. Each snapshot from Python redraws every component. */
export function renderGame(model: AnyModel, signal: AbortSignal): HTMLElement {
  const snapshot = (): GameSnapshot => model.get("_snapshot");
  const space = gauge(onMeasured, signal);
  const room = () => ({ ...space.room(), ...standalone(model) });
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

  function pending(): Pending {
    const state = kernel.state();
    const unanswered = kernel.outbox.unanswered as GameGesture[];
    const justSent = recently.isSet() ? unanswered : [];
    const hasKernel = state === "live" || state === "busy";
    return { waiting: hasKernel ? unanswered : justSent, justSent, hasKernel };
  }

  function layout(): Layout {
    const fitUpTo = model.get("_fit") ? LARGEST_CELL[standalone(model) ? "standalone" : "notebook"] : undefined;
    const options = { cellSize: model.get("cell_size"), fitUpTo, reviewing: review.isOpen() };
    const chosen = layoutFor(room(), sizeOf(snapshot()), options);
    return replay.isOpen() ? { ...chosen, name: stacked(room()) } : chosen;
  }

  const bringIntoView = () => game.scrollIntoView({ block: "nearest" });
  const onHold = (isHeld: boolean) => top.element.toggleAttribute("data-held", isHeld);
  const board = minefield(snapshot(), send, { layout, flagMode: () => tools.flagMode(), onHold }, signal);
  const context = { model, send, board, redraw: show, bringIntoView };
  const [replay, review] = [replayMode(context, signal), reviewMode(context, signal)];
  const [solver, pausing] = [solve(send, show, signal), pause(send, board)];
  const [top, levels] = [header(send, signal), level(send, bringIntoView)];
  const tools = controls({ send, solver, openReplay: replay.open, openReview: review.open });
  const more = menu({ send, refuse, reopen, actions: tools.actions, switches: [levels.noGuess, ...tools.switches] });
  const line = messageLine({ reopen, notes: kernel.element });
  const components: Pick<Component, "show">[] = [board, top, levels, solver, tools, more, pausing, line];

  const setup = element("div", "bar setup", {}, levels.element, pausing.element, more.opener);
  const stage = element("div", "stage", {}, board.element, pausing.cover, replay.element);
  const above = [setup, levels.form, more.element, more.backdrop, top.element];
  const game = frame("game", "Minesweeper", ...above, stage, tools.element, line.element, review.element);
  const presence = reportPresence(game, kernel.report, show, signal);
  let measured = false;

  function onMeasured(): void {
    show();
    if (!measured && !standalone(model) && pending().hasKernel) scrollIntoSight(game, signal);
    measured = true;
  }

  function reopen(key: string): void {
    if (pending().waiting.some(({ type }) => type === "reopen")) return; // This is the second half of a double click.
    send({ type: "reopen", key }, { onDone: restoreFocus });
  }

  function restoreFocus(): void {
    if (game.matches(":focus-within")) board.focus();
    bringIntoView();
  }

  function show(): void {
    const ahead = pending();
    const seen = presence.update(snapshot(), ahead);
    for (const mode of [replay, review]) mode.show(seen);
    const { name, isTall, menuHeight } = layout();
    setData(game, "layout", name);
    game.toggleAttribute("data-tall", isTall);
    more.element.style.maxHeight = `${menuHeight}px`;
    for (const each of components) each.show(seen, ahead);
  }

  ignoreStrayClicks(game);
  levels.form.addEventListener("focusin", more.close); // The two open in the same place.
  game.addEventListener("keydown", (event) => {
    if (!isPlainKey(event, game)) return;
    if (event.key.toLowerCase() === "n") send({ type: "new" });
    if (event.key.toLowerCase() === "p") pausing.toggle();
  });
  for (const key of ["cell_size", "_fit", "_page"]) listen(model, `change:${key}`, signal, show);
  listen(model, "msg:custom", signal, (reply: ExportReply | TimesReply) => more.receive(reply));
  send({ type: "hello" }); // The snapshot at hand may be old, and so may its clock.
  for (const gesture of model.get("_unanswered") ?? []) send(gesture); // The site keeps them over a reload.
  return element("div", "root", {}, game, space.element);
}

/** Whether a key is meant for the game, and not for the browser, a field or the replay. */
function isPlainKey(event: KeyboardEvent, game: HTMLElement): boolean {
  const target = event.target as HTMLElement;
  const typing = target.matches("textarea, select, input[type=number]") || target.closest(".msw-frame") !== game;
  return !(typing || isHostKey(event) || event.ctrlKey || event.metaKey || event.altKey || event.repeat);
}
