// The connection to Python: gestures go up as messages, and each is answered by a snapshot.

import type { AnyModel } from "@anywidget/types";
import { element, setText } from "./dom";
import { hasNoKernel, isOffline, liftHeightCap, onKernelEnd, onNetworkChange, rerunReaders, standalone } from "./host";
import { listen } from "./lifetime";
import { type KernelState, Outbox } from "./outbox";
import type { Acknowledgement, CellEdit, GameGesture, Presence } from "./protocol";

const WARNINGS: Record<KernelState, string> = {
  live: "",
  busy: "Waiting for the kernel, which is busy. If it was restarted, run the cells above and this one.",
  unheard:
    "Waiting for the kernel, which has not answered yet. If no cell is running, run the cells above and this one.",
  gone: "Disconnected: the kernel was restarted or shut down. Run the cells above, and then this one.",
};
const OFFLINE = "Offline: the kernel cannot be reached. Waiting for the connection to come back.";

/**
 * A view's connection: `send`, and an element that shows errors and says when the kernel does not answer.
 * `onChange` is called after each snapshot, and whenever the kernel's state or its unanswered gestures change.
 */
export function connect(model: AnyModel, signal: AbortSignal, onChange: () => void = () => {}) {
  const error = element("p", "note error", { role: "alert" });
  const warning = element("p", "note warning", { role: "status" });
  const answer = (): Acknowledgement => model.get("_snapshot");
  // Unlike traits, messages are never merged, so quick clicks all arrive.
  const outbox = new Outbox<GameGesture | CellEdit>((message) => model.send(message), showState, signal);

  /** A standalone page starts Python itself, and says so in its own words. */
  const state = (): KernelState => (standalone(model) ? "live" : outbox.state);

  function showState(): void {
    const clicks = outbox.dropped.filter((gesture) => "cell" in gesture).length;
    setText(warning, warningFor(state(), isOffline(model), clicks));
    onChange();
  }

  /** Sends a gesture. `onDone` is called once Python has done what the gesture asks, and not if it refused. */
  function send(gesture: (GameGesture | CellEdit) & { game?: number }, onDone?: () => void): void {
    if (gesture.type !== "hello") setText(error, "");
    const before = model.get("_snapshot");
    outbox.send(gesture, () => {
      // Not after a move that a cell made: that cell would be rerun too, and move again, without end.
      if (gesture.type !== "hello") rerunReaders(model, before);
      if (!answer().error) onDone?.();
    });
  }

  listen(model, "change:_snapshot", signal, () => {
    setText(error, answer().error);
    outbox.receive(answer().answered);
  });
  setText(error, answer().error);

  if (hasNoKernel(model)) queueMicrotask(() => outbox.close()); // Once the view is whole, since `onChange` draws it.
  listen(model, "comm_live_update", signal, () => outbox.close());
  onKernelEnd(model, signal, () => outbox.close());
  onNetworkChange(model, signal, () => {
    // What went into a dead connection is never answered, and a greeting's answer ends the wait for it.
    if (outbox.unanswered.length && !isOffline(model)) send({ type: "hello" });
    showState();
  });
  liftHeightCap();

  const notes = element("div", "notes", {}, error, warning);
  const report = (presence: Presence & { game: number }) => void outbox.tell(presence);
  return { send, report, state, outbox, element: notes, error, refuse: (why: string) => setText(error, why) };
}

/** What the player is told of a kernel that does not answer, and of the clicks that were lost with it. */
export function warningFor(state: KernelState, offline: boolean, dropped: number): string {
  if (offline && (state === "busy" || state === "unheard")) return OFFLINE;
  if (!dropped) return WARNINGS[state];
  return `${WARNINGS[state]} Your last ${dropped === 1 ? "click was" : `${dropped} clicks were`} dropped.`;
}
