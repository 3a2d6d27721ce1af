// What single hosts offer or need beyond anywidget's model. Each of these does nothing in the other hosts.

import type { AnyModel } from "@anywidget/types";
import type { GameSnapshot } from "./protocol";

interface Signal<Value> {
  connect(listener: (sender: unknown, value: Value) => void): void;
  disconnect(listener: (sender: unknown, value: Value) => void): void;
}

/** A kernel as JupyterLab, Notebook 7 and JupyterLite know it. */
interface LabKernel {
  statusChanged?: Signal<string>;
  disposed?: Signal<void>;
}

declare const google: { colab?: { output?: { setIframeHeight?(...options: unknown[]): void } } } | undefined;

const ENDINGS = ["restarting", "autorestarting", "dead"];
const TALLER_THAN_ANY_WIDGET = 100_000;

/** Whether the widget comes from saved state, or from a kernel that has been restarted. Sending would not tell. */
export function hasNoKernel(model: AnyModel): boolean {
  // anywidget hides the widget's own comm, but its layout is a widget of the same kernel.
  return model.get("layout")?.comm_live === false;
}

/** Calls `action` when JupyterLab sees the kernel restart, die or shut down. */
export function onKernelEnd(model: AnyModel, signal: AbortSignal, action: () => void): void {
  const kernel = (model.widget_manager as { kernel?: LabKernel } | undefined)?.kernel;
  const onStatus = (_: unknown, status: string) => ENDINGS.includes(status) && action();
  kernel?.statusChanged?.connect(onStatus);
  kernel?.disposed?.connect(action);
  signal.addEventListener("abort", () => {
    kernel?.statusChanged?.disconnect(onStatus);
    kernel?.disposed?.disconnect(action);
  });
}

/** Colab gives an output of more than 1,000 pixels a scrollbar of its own, unless it is asked not to. */
export function liftHeightCap(): void {
  if (typeof google === "undefined") return;
  google.colab?.output?.setIframeHeight?.(0, true, { maxHeight: TALLER_THAN_ANY_WIDGET });
}

/** marimo reruns the cells that read a widget only when the page writes to it. Python ignores what is written. */
export function rerunReaders(model: AnyModel, before: Partial<GameSnapshot>): void {
  const { status, mines_left }: Partial<GameSnapshot> = model.get("_snapshot");
  if (!customElements.get("marimo-anywidget") || (status === before.status && mines_left === before.mines_left)) return;
  model.set("status", status);
  model.set("mines_left", mines_left);
  model.save_changes();
}
