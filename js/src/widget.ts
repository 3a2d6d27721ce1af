// The front end draws what Python sends and reports gestures. It knows no rules.

import type { AnyModel } from "@anywidget/types";
import { renderGame } from "./game/game";
import { renderLesson } from "./lesson/widget";

export { showPage } from "./lesson/stepper";

function render({ model, el }: { model: AnyModel; el: HTMLElement }): () => void {
  // anywidget 0.9 passes no signal of its own. Every timer and outside listener of a view ends with this one.
  const view = new AbortController();
  el.append((model.get("_kind") === "game" ? renderGame : renderLesson)(model, view.signal));
  return () => view.abort();
}

export default { render };
