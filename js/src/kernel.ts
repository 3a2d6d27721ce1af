// The line to Python: gestures go up as messages, and each is answered by a snapshot.

import type { AnyModel } from "@anywidget/types";
import { element, setText } from "./dom";
import { hasNoKernel, liftHeightCap, onKernelEnd, rerunReaders } from "./host";
import { Line, type LineState } from "./line";
import type { Answer, Edit, GameGesture } from "./protocol";

const WARNINGS: Record<LineState, string> = {
  live: "",
  busy: "Waiting for the kernel, which is busy. If it was restarted, run the cell again.",
  unheard: "Waiting for the kernel, which has not answered yet. Unless a cell is running, run the cell again.",
  gone: "Disconnected: the kernel was restarted or shut down. Run the cell again.",
};

export function listen(model: AnyModel, event: string, signal: AbortSignal, action: (content: never) => void): void {
  const listener = action as () => void;
  model.on(event, listener);
  signal.addEventListener("abort", () => model.off(event, listener));
}

/**
 * Gives `send`, and an element that shows errors and says when the kernel does not answer.
 * `onChange` is called after each snapshot, and whenever the line's state or its unanswered gestures change.
 */
export function connect(model: AnyModel, signal: AbortSignal, onChange: () => void = () => {}) {
  const error = element("p", "note error", { role: "alert" });
  const warning = element("p", "note warning", { role: "status" });
  const answer = (): Answer => model.get("_snapshot");
  // Unlike traits, messages are never merged, so quick clicks all arrive.
  const line = new Line<GameGesture | Edit>((message) => model.send(message), showState, signal);

  function showState(): void {
    setText(warning, WARNINGS[line.state]);
    onChange();
  }

  /** `onDone` is called once Python has done what the gesture asks, and not if it refused. */
  function send(gesture: (GameGesture | Edit) & { game?: number }, onDone?: () => void): void {
    if (gesture.type !== "hello") setText(error, "");
    const before = model.get("_snapshot");
    line.send(gesture, () => {
      // Not after a move that a cell made: that cell would be rerun too, and move again, without end.
      if (gesture.type !== "hello") rerunReaders(model, before);
      if (!answer().error) onDone?.();
    });
  }

  listen(model, "change:_snapshot", signal, () => {
    setText(error, answer().error);
    line.receive(answer().answered);
  });
  setText(error, answer().error);

  if (hasNoKernel(model)) queueMicrotask(() => line.cut()); // Once the view is whole, since `onChange` draws it.
  listen(model, "comm_live_update", signal, () => line.cut());
  onKernelEnd(model, signal, () => line.cut());
  liftHeightCap();

  const notes = element("div", "notes", {}, error, warning);
  return { send, line, element: notes, error, refuse: (why: string) => setText(error, why) };
}

export type Kernel = ReturnType<typeof connect>;
