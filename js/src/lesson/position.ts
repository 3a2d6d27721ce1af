// Keeps a view's step, Python's `step` and the other views of the widget together.
//
// Views in separate frames, as in Colab, have a model each, and not every host tells one what another has set. So a
// view also names itself in `_move`, and Python passes that on to all of them in `_position`.

import type { AnyModel } from "@anywidget/types";
import { listen, timer } from "../lifetime";

const SYNC_PAUSE = 100; // While it plays, Python hears of the step only this often.

interface Listener {
  /** Python or another view has moved the step. */
  onMoved(step: number): void;
  onNoKernel(): void;
}

export function sharedPosition(model: AnyModel, { onMoved, onNoKernel }: Listener, signal: AbortSignal) {
  const view = Math.random().toString(36).slice(2);
  const sync = timer(signal);
  let step: number = model.get("step");
  let [saved, serial] = [step, 0];

  function save(): void {
    if (step === saved) return;
    saved = step;
    model.set("step", step);
    model.set("_move", { view, step, serial: ++serial }); // With the serial, a move is never the same as the last.
    try {
      model.save_changes();
    } catch {
      onNoKernel();
    }
  }

  function moveTo(to: number): void {
    step = to;
    if (sync.isSet()) return;
    save();
    sync.set(SYNC_PAUSE, save);
  }

  function follow(to: number): void {
    if (to === saved) return;
    [step, saved] = [to, to];
    onMoved(to);
  }

  listen(model, "change:step", signal, () => follow(model.get("step")));
  listen(model, "change:_position", signal, () => {
    const position: { view: string; step: number } = model.get("_position");
    if (position.view !== view) follow(position.step);
  });
  return { moveTo, step: () => step };
}
