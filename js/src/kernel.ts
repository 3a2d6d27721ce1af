// The line to Python: gestures go up as messages, and each is answered by a snapshot.

import type { AnyModel } from "@anywidget/types";
import { element, setText, timer } from "./dom";

export type Message = { type: string } & Record<string, unknown>;
export type Send = (message: Message) => void;

/** What every snapshot holds. It mirrors widgets/base.py. */
export interface Answer {
  answers: number;
  error: string;
}

const PATIENCE = 700;
const WAITING = "Waiting for the kernel, which is busy. If it was restarted, run the cell again.";
const DISCONNECTED = "Disconnected: the kernel was restarted or shut down. Run the cell again.";

export function listen(model: AnyModel, event: string, signal: AbortSignal, action: (content: never) => void): void {
  const listener = action as () => void;
  model.on(event, listener);
  signal.addEventListener("abort", () => model.off(event, listener));
}

/** Gives `send`, and an element that shows errors and says when the kernel does not answer. */
export function connect(model: AnyModel, signal: AbortSignal) {
  const error = element("p", "note error", { role: "alert" });
  const silence = element("p", "note warning", { role: "status" });
  const patience = timer(signal);
  let answers = -1;

  function onSnapshot(): void {
    const answer: Answer = model.get("_snapshot");
    setText(error, answer.error);
    if (answer.answers === answers) return;
    answers = answer.answers;
    patience.stop();
    setText(silence, "");
  }

  const send: Send = (message) => {
    try {
      model.send(message); // Unlike traits, messages are never merged, so quick clicks all arrive.
      if (!patience.isSet()) patience.set(PATIENCE, () => setText(silence, WAITING));
    } catch {
      patience.stop();
      setText(silence, DISCONNECTED);
    }
  };

  listen(model, "change:_snapshot", signal, onSnapshot);
  onSnapshot();
  return { send, element: element("div", "notes", {}, error, silence), refuse: (why: string) => setText(error, why) };
}
