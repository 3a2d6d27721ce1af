// The replay, which takes the board's place, and the review, which draws on the board. Python sends each as JSON in
// a trait, and empties the trait when the game has moved on.

import type { AnyModel } from "@anywidget/types";
import { button, element } from "../dom";
import type { Lesson } from "../lesson/recording";
import { stepper } from "../lesson/stepper";
import { review } from "../review/review";
import type { Field } from "./field";
import type { Send, Snapshot } from "./part";

interface Stage {
  model: AnyModel;
  send: Send;
  board: Field;
  redraw(): void;
  bringIntoView(): void;
}

/** Makes the content from its JSON. `begin` is called once that is in the page. */
type Fill = (json: string, close: () => void, signal: AbortSignal) => { element: HTMLElement; begin(): void };

function place(name: "replay" | "review", stage: Stage, signal: AbortSignal, fill: Fill) {
  const node = element("div", `${name}-place`, { hidden: "" });
  const json = (): string => stage.model.get(`_${name}`);
  let opened: { json: string; life: AbortController } | undefined;

  function setOpen(on: boolean): void {
    const game = node.closest<HTMLElement>(".msw-game");
    const hadFocus = node.matches(":focus-within");
    game?.toggleAttribute(`data-${name}`, on);
    node.hidden = !on;
    node.replaceChildren();
    opened?.life.abort();
    opened = on ? { json: json(), life: new AbortController() } : undefined;
    if (hadFocus) stage.board.focus();
  }

  function begin(): void {
    if (!json()) return;
    setOpen(true);
    const content = opened && fill(opened.json, close, opened.life.signal);
    node.append(content?.element ?? "");
    stage.redraw();
    content?.begin();
    stage.bringIntoView();
  }

  /** It closes without waiting for Python, which may be busy. */
  function close(): void {
    if (!opened) return;
    setOpen(false);
    stage.send({ type: name, on: false });
  }

  function show({ paused }: Snapshot): void {
    if (opened && (paused || opened.json !== json())) setOpen(false);
  }

  signal.addEventListener("abort", () => opened?.life.abort());
  const open = () => stage.send({ type: name, on: true }, { onDone: begin });
  return { element: node, show, open, close, isOpen: () => opened !== undefined };
}

export function replayPlace(stage: Stage, signal: AbortSignal) {
  return place("replay", stage, signal, (json, close, life) => {
    const lesson: Lesson = JSON.parse(json);
    const player = stepper({ extras: [button("Close replay", close)] }, life);
    player.load(lesson, 0, stage.model.get("cell_size"));
    return player;
  });
}

export function reviewPlace(stage: Stage, signal: AbortSignal) {
  return place("review", stage, signal, (json, close, life) => {
    life.addEventListener("abort", () => stage.board.lend());
    const panel = review(json, { draw: stage.board.lend, close }, life);
    return { element: panel.element, begin: panel.focus };
  });
}
