// The FloodFill widget: the stepper, tied to Python's `step` and able to ask for another recording.

import type { AnyModel } from "@anywidget/types";
import type { Cell } from "../board/cells";
import { element, setText, timer, toggle } from "../dom";
import { connect, listen } from "../kernel";
import type { Lesson } from "./recording";
import { stepper } from "./stepper";

const SYNC_PAUSE = 100; // While it plays, Python hears of the step only this often.

export function renderLesson(model: AnyModel, signal: AbortSignal): HTMLElement {
  const kernel = connect(model, signal);
  const sync = timer(signal);
  const advice = element("span", "caption");
  const advise = (editing: boolean) =>
    setText(advice, editing ? "Click a cell to put or take a mine." : "Click a cell to start there.");
  const editing = toggle("Edit mines", advise);
  let lesson: Lesson = JSON.parse(model.get("_lesson_json"));
  let step: number = model.get("step");

  function onStep(to: number): void {
    step = to;
    if (sync.isSet()) return;
    save();
    sync.set(SYNC_PAUSE, save);
  }

  function save(): void {
    if (step === model.get("step")) return;
    model.set("step", step);
    try {
      model.save_changes();
    } catch {
      kernel.send({ type: "hello" }); // The record plays on without a kernel. This says that there is none.
    }
  }

  function onPick(cell: Cell, at: number): void {
    if (!lesson.replay_of) kernel.send({ type: editing.input.checked ? "mine" : "start", cell, step: at });
  }

  const extras = lesson.replay_of ? [] : [advice, editing.label];
  const player = stepper({ extras, notes: kernel.element, onStep, onPick }, signal);
  const load = () => player.load(lesson, step, model.get("cell_size"));
  listen(model, "change:cell_size", signal, load);
  listen(model, "change:_lesson_json", signal, () => {
    lesson = JSON.parse(model.get("_lesson_json"));
    load();
  });
  listen(model, "change:step", signal, () => {
    if (step === model.get("step")) return;
    step = model.get("step");
    player.show(step);
  });
  advise(false);
  load();
  return element("div", "root", {}, player.element);
}
