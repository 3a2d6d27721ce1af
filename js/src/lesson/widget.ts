// The FloodFill widget: the stepper, tied to Python's `step` and able to ask for another recording.

import type { AnyModel } from "@anywidget/types";
import type { Cell } from "../board/cells";
import { element } from "../dom";
import { standalone } from "../host";
import { connect } from "../kernel";
import { listen } from "../lifetime";
import type { NewListing } from "./code";
import { editor } from "./editor";
import { sharedPosition } from "./position";
import type { Lesson } from "./recording";
import { stepper } from "./stepper";

export function renderLesson(model: AnyModel, signal: AbortSignal, listing?: NewListing): HTMLElement {
  let lesson: Lesson = JSON.parse(model.get("_lesson"));
  const kernel = connect(model, signal);
  const edits = lesson.replay_of ? undefined : editor(lesson);
  // The record plays on without a kernel. A greeting that cannot be sent says that there is none.
  const position = sharedPosition(model, { onMoved, onNoKernel: () => kernel.send({ type: "hello" }) }, signal);
  const parts = { extras: edits && [edits.label], footer: edits?.element, notes: kernel.element };
  const height = () => standalone(model)?.height;
  const player = stepper({ ...parts, listing, height, onStep: position.moveTo, onPick, onPredict }, signal);

  function onMoved(step: number): void {
    player.pause();
    player.show(step);
  }

  function onPick(cell: Cell): void {
    const gesture = edits?.gestureAt(cell);
    if (gesture) kernel.send(gesture);
  }

  function onPredict(on: boolean): void {
    for (const part of edits ? [edits.label, edits.element] : []) part.hidden = on;
  }

  const load = () => player.load(lesson, position.step(), model.get("_fit") ? undefined : model.get("cell_size"));
  for (const key of ["cell_size", "_fit", "_page"]) listen(model, `change:${key}`, signal, load);
  listen(model, "change:_lesson", signal, () => {
    lesson = JSON.parse(model.get("_lesson"));
    load();
  });
  load();
  return element("div", "root", {}, player.element);
}
