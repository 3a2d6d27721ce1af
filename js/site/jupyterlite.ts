// What the lessons need of JupyterLite beyond its settings. The build puts this script first in its pages.

import { watchDownloads } from "./jupyterlite-loading";
import type { Sizes } from "./loading";

interface Signal<Value> {
  connect(slot: (sender: unknown, value: Value) => void): void;
}

/** A tab of the application. Only a document has a `context`, and only a notebook has cells. */
interface Tab {
  context?: {
    path: string;
    ready: Promise<void>;
    model: { dirty: boolean; cells?: Iterable<{ clearExecution?(): void }> };
  };
  sessionContext?: {
    ready: Promise<void>;
    session: { kernel: { status: string } | null } | null;
    restartKernel(): Promise<void>;
  };
}

interface Application {
  restored: Promise<void>;
  shell: { currentWidget: Tab | null; currentChanged: Signal<unknown>; widgets(area: string): Iterable<Tab> };
  commands: {
    execute(id: string, options?: object): Promise<Tab>;
    commandExecuted: Signal<{ id: string }>;
  };
}

declare const window: { jupyterapp?: Application };
/** From the build: the names of the site's own notebooks, and the files that Python needs. */
declare const SITE: { notebooks: string[]; downloads: Sizes };

const GAME = "play.ipynb";
const GRACE_MILLISECONDS = 1000;
const STOPPED = "Stopped. In a browser that restarts Python, so run the cells above this one again.";

const sleep = (milliseconds: number) => new Promise((resume) => setTimeout(resume, milliseconds));

/** Every load of the page starts a new Python, so the outputs of an earlier visit are of cells that have not run. */
function clearOldOutputs({ shell }: Application): void {
  const unopened = new Set(SITE.notebooks);

  async function clear({ context }: Tab): Promise<void> {
    if (!context || !unopened.delete(context.path)) return;
    await context.ready;
    for (const cell of context.model.cells ?? []) cell.clearExecution?.();
    context.model.dirty = false;
  }

  const clearAll = () => [...shell.widgets("main")].map(clear);
  shell.currentChanged.connect(clearAll);
  clearAll();
}

/** JupyterLab takes the notebook's name out of the address, and then a copied link or a reload opens another. */
function keepPathInAddress({ shell }: Application): void {
  function name(): void {
    const address = new URL(location.href);
    const path = shell.currentWidget?.context?.path;
    if (!path || address.searchParams.get("path") === path) return;
    address.searchParams.set("path", path);
    history.replaceState(history.state, "", address);
  }

  shell.currentChanged.connect(name);
  name();
}

/** A worker cannot be interrupted unless its server sends special headers, which a static host does not. */
function restartOnStop({ shell, commands }: Application): void {
  commands.commandExecuted.connect(async (_, { id }) => {
    const context = shell.currentWidget?.sessionContext;
    if (!id.endsWith(":interrupt-kernel") || !context) return;
    await sleep(GRACE_MILLISECONDS);
    if (context.session?.kernel?.status !== "busy") return;
    await context.restartKernel();
    commands.execute("apputils:notify", { message: STOPPED, type: "info", options: { autoClose: false } });
  });
}

function linkToSite(): void {
  const link = Object.assign(document.createElement("a"), { id: "back-to-site", href: "../lessons/" });
  link.textContent = "All lessons";
  document.querySelector("#jp-top-panel, #menu-panel")?.append(link); // The row of menus, in JupyterLab or Notebook.
}

/** The notebook that the address names, which JupyterLite opens. An address that names none is given the game. */
function askedNotebook(): string | null {
  const address = new URL(location.href);
  if (!address.searchParams.has("path") && /\/(lab|notebooks)\/(index.html)?$/.test(address.pathname)) {
    address.searchParams.set("path", GAME);
    history.replaceState(history.state, "", address);
  }
  return address.searchParams.get("path");
}

/** It waits for the notebook, and does not open it: Notebook would do that in a new tab, which would do the same. */
async function startGame({ shell, commands }: Application): Promise<void> {
  const inFront = () => (shell.currentWidget?.context?.path === GAME ? shell.currentWidget : undefined);
  const notebook = await until(inFront);
  await notebook.context?.ready;
  await notebook.sessionContext?.ready;
  await until(inFront); // The command acts on the tab that is in front.
  await commands.execute("notebook:run-all-cells");
}

/** Waits for something that no event announces. */
async function until<Value>(find: () => Value | undefined): Promise<Value> {
  for (let found = find(); ; found = find()) {
    if (found) return found;
    await sleep(50);
  }
}

async function main(): Promise<void> {
  const asked = askedNotebook();
  watchDownloads(SITE.downloads);
  const application = await until(() => window.jupyterapp);
  await application.restored;
  linkToSite();
  clearOldOutputs(application);
  restartOnStop(application);
  keepPathInAddress(application);
  if (asked === GAME) await startGame(application);
}

main();
