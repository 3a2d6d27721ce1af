// The game's two modes: the replay, which takes the board's place, and the review, which draws on the board.
// Python sends each as JSON in a trait, and empties the trait when the game has moved on.

import type { AnyModel } from "@anywidget/types";
import { button, element } from "../dom";
import type { Lesson } from "../lesson/recording";
import { stepper } from "../lesson/stepper";
import type { GameSnapshot } from "../protocol";
import { review } from "../review/review";
import type { Send } from "./component";
import type { Minefield } from "./minefield";

/** What a mode needs of the game round it. */
interface ModeContext {
  model: AnyModel;
  send: Send;
  board: Minefield;
  redraw(): void;
  bringIntoView(): void;
}

/** Makes the content from its JSON. `begin` is called once that is in the page. */
type Render = (json: string, close: () => void, signal: AbortSignal) => { element: HTMLElement; begin(): void };

/** A mode's element, which is empty until Python has sent what to show. */
function mode(name: "replay" | "review", context: ModeContext, signal: AbortSignal, render: Render) {
  const node = element("div", `${name}-place`, { hidden: "" });
  const json = (): string => context.model.get(`_${name}`);
  let opened: { json: string; life: AbortController } | undefined;

  function setOpen(on: boolean): void {
    const game = node.closest<HTMLElement>(".msw-game");
    const hadFocus = node.matches(":focus-within");
    game?.toggleAttribute(`data-${name}`, on);
    node.hidden = !on;
    node.replaceChildren();
    opened?.life.abort();
    opened = on ? { json: json(), life: new AbortController() } : undefined;
    if (hadFocus) context.board.focus();
  }

  function begin(): void {
    if (!json()) return;
    setOpen(true);
    const content = opened && render(opened.json, close, opened.life.signal);
    node.append(content?.element ?? "");
    context.redraw();
    content?.begin();
    context.bringIntoView();
  }

  /** It closes without waiting for Python, which may be busy. */
  function close(): void {
    if (!opened) return;
    setOpen(false);
    context.send({ type: name, on: false });
  }

  function show({ paused }: GameSnapshot): void {
    if (opened && (paused || opened.json !== json())) setOpen(false);
  }

  signal.addEventListener("abort", () => opened?.life.abort());
  const open = () => context.send({ type: name, on: true }, { onDone: begin });
  return { element: node, show, open, close, isOpen: () => opened !== undefined };
}

const HEADER_HEIGHT = 46; // In pixels. The game's header stays in sight above a replay.

export function replayMode(context: ModeContext, signal: AbortSignal) {
  return mode("replay", context, signal, (json, close, life) => {
    const lesson: Lesson = JSON.parse(json);
    const player = stepper({ extras: [button("Close replay", close)], heightAbove: HEADER_HEIGHT }, life);
    player.load(lesson, 0);
    return player;
  });
}

export function reviewMode(context: ModeContext, signal: AbortSignal) {
  return mode("review", context, signal, (json, close, life) => {
    life.addEventListener("abort", () => context.board.lend());
    const panel = review(json, { draw: context.board.lend, close }, life);
    return { element: panel.element, begin: panel.focus };
  });
}
