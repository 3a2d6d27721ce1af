// What single hosts offer or need beyond anywidget's model. Each of these does nothing in the other hosts.

import type { AnyModel } from "@anywidget/types";
import type { GameSnapshot } from "./protocol";

interface Signal<Value> {
  connect(listener: (sender: unknown, value: Value) => void): void;
  disconnect(listener: (sender: unknown, value: Value) => void): void;
}

/** A kernel as JupyterLab, Notebook 7 and JupyterLite know it. */
interface LabKernel {
  status?: string;
  connectionStatus?: string;
  connectionStatusChanged?: Signal<string>;
  statusChanged?: Signal<string>;
  disposed?: Signal<void>;
}

declare const google: { colab?: { output?: { setIframeHeight?(...options: unknown[]): void } } } | undefined;

const ENDINGS = ["restarting", "autorestarting", "dead"];
const TALLER_THAN_ANY_WIDGET = 100_000;
const WINDOW_BARS = 200; // About what the browser's bars and a host's take of the window's height.
const LEAST_HEIGHT = 300;
const BETWEEN_OUTPUTS = 60; // At most, within one cell.

const kernelOf = (model: AnyModel) => (model.widget_manager as { kernel?: LabKernel } | undefined)?.kernel;

/** The room on a page that shows the widget alone and runs Python itself, as the project's site does. */
export const standalone = (model: AnyModel): { height: number } | undefined => model.get("_page");

/** Whether the widget comes from saved state, or from a kernel that has been restarted. Sending would not tell. */
export function hasNoKernel(model: AnyModel): boolean {
  // anywidget hides the widget's own comm, but its layout is a widget of the same kernel.
  return model.get("layout")?.comm_live === false;
}

/** Calls `action` when JupyterLab sees the kernel restart, die or shut down. */
export function onKernelEnd(model: AnyModel, signal: AbortSignal, action: () => void): void {
  const kernel = kernelOf(model);
  const onStatus = (_: unknown, status: string) => ENDINGS.includes(status) && action();
  kernel?.statusChanged?.connect(onStatus);
  kernel?.disposed?.connect(action);
  signal.addEventListener("abort", () => {
    kernel?.statusChanged?.disconnect(onStatus);
    kernel?.disposed?.disconnect(action);
  });
}

/** Whether a kernel's silence is the network's doing. One on this machine can be busy while the browser is offline. */
export function isOffline(model: AnyModel): boolean {
  const { status, connectionStatus = "connected" } = kernelOf(model) ?? {};
  return connectionStatus !== "connected" || (!navigator.onLine && status !== "busy");
}

/** Calls `action` when the network, or JupyterLab's connection to the kernel, goes or comes back. */
export function onNetworkChange(model: AnyModel, signal: AbortSignal, action: () => void): void {
  const changes = kernelOf(model)?.connectionStatusChanged;
  changes?.connect(action);
  signal.addEventListener("abort", () => changes?.disconnect(action));
  for (const type of ["online", "offline"]) window.addEventListener(type, action, { signal });
}

/** The elements round a node that may scroll, from the inside out, and through marimo's shadow roots. */
export function scrollersAround(node: Element): HTMLElement[] {
  const parent = node.parentElement ?? (node.getRootNode() as Partial<ShadowRoot>).host;
  if (!(parent instanceof HTMLElement) || parent === document.body) return [];
  return [...(/auto|scroll/.test(getComputedStyle(parent).overflowY) ? [parent] : []), ...scrollersAround(parent)];
}

/** How tall an element can be and still be seen whole. It makes the browser lay the page out, so ask seldom. */
export function visibleHeight(node: HTMLElement): number {
  // In Colab and VS Code the viewport is a frame as tall as the output itself.
  const viewport = window === window.top ? document.documentElement.clientHeight : window.outerHeight - WINDOW_BARS;
  const scrollers = scrollersAround(node);
  node.style.minHeight = `${TALLER_THAN_ANY_WIDGET}px`; // Most scrollers grow with their content, and set no limit.
  const limits = scrollers.map((each) => each.clientHeight);
  node.style.minHeight = "";
  return Math.max(LEAST_HEIGHT, Math.min(viewport, ...limits));
}

/** How far above a node the report begins that stands right over it, or 0 if none does. It is an output of its own. */
export function heightOfReportAbove(node: HTMLElement): number {
  const { top } = node.getBoundingClientRect();
  const cards = Array.from(document.querySelectorAll(".report-card"), (card) => card.getBoundingClientRect());
  const card = cards.find(({ height, bottom }) => height > 0 && bottom <= top && top - bottom < BETWEEN_OUTPUTS);
  return card ? top - card.top : 0;
}

/** Scrolls to the whole of a new output, if it starts in sight and its foot is cut off. */
export function scrollIntoSight(node: HTMLElement, signal: AbortSignal): void {
  const observer = new IntersectionObserver(([entry]) => {
    observer.disconnect();
    if (!entry?.isIntersecting) return;
    const { boundingClientRect: whole, intersectionRect: seen } = entry;
    if (seen.top - whole.top < 1 && whole.bottom - seen.bottom > 1) node.scrollIntoView({ block: "nearest" });
  });
  observer.observe(node);
  signal.addEventListener("abort", () => observer.disconnect());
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
