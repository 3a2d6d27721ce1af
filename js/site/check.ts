// Check my code: an editor, the checker's report on its text, and the stepper.

import { renderLesson } from "../src/lesson/widget";
import { drafts } from "./drafts";
import { Model, type State, type Update } from "./model";
import { find, followSystemTheme, showStorage } from "./page";
import { Python } from "./python";
import { Store } from "./storage";

/** What `check` in tools/site/worker/check.py gives. */
interface Report {
  html: string;
  line_number: number | null;
  passed: boolean;
}

/** What `record` gives: the stepper's state, and whether that is on the student's own grid. */
interface Recorded {
  state: State;
  is_own: boolean;
}

/** The grid that the student has edited for a problem, and whether the stepper is to run on it. */
interface OwnGrid {
  grid?: unknown;
  isChosen?: boolean;
}

const LIMIT_SECONDS = 60;
const SIDE_BY_SIDE = matchMedia("(width >= 1100px)"); // As in check.css.

const picker = find<HTMLSelectElement>("#problem");
const stopButton = find<HTMLButtonElement>("#stop");
const [result, progress, report, stepper] = [find("#result"), find("#progress"), find("#report"), find("#stepper")];
const [busyLine, gridLine] = [find("#busy"), find("#which-grid")];
const store = new Store("localStorage", () => showStorage(false));
const { code, open: openDraft } = drafts(store, () => picker.value, clearResult);
const python = new Python("check", {
  onBusy,
  onCrash: (cause) => stop(`Python stopped with an error: ${cause}`),
});
let stopwatch: number | undefined;
let hasPassed = false;
let model: Model | undefined; // The stepper's.

const isBusy = () => !stopButton.disabled;
const ownGrid = (): OwnGrid => store.readJson(`grid ${picker.value}`) ?? {};
const keepOwnGrid = (own: OwnGrid) => store.writeJson(`grid ${picker.value}`, own);

function openProblem(): void {
  history.replaceState(null, "", `?problem=${picker.value}`);
  store.write("problem", picker.value);
  for (const each of document.querySelectorAll<HTMLElement>("[data-problem]")) {
    each.hidden = each.dataset.problem !== picker.value;
  }
  openDraft();
}

/** A report and its stepper point at lines in the editor, so they go when that code does. */
function clearResult(): void {
  if (isBusy()) python.stop();
  showResult("example", "");
}

/** Clears the result's side of the page, but for a sentence and the problem's example or the report. */
function showResult(state: "example" | "checking" | "checked", sentence: string): void {
  model?.close();
  model = undefined;
  gridLine.hidden = true;
  if (state !== "checked") report.replaceChildren();
  result.dataset.state = state;
  progress.textContent = sentence;
  stopButton.disabled = state !== "checking";
}

/** The report does not wait for the stepper, whose recording can take longer than the check. */
async function check(): Promise<void> {
  if (isBusy()) python.stop();
  showResult("checking", "Checking your code…");
  result.scrollIntoView({ block: "nearest" });

  const { html, line_number, passed } = await python.call<Report>("check", code.submit(), picker.value);
  hasPassed = passed;
  report.innerHTML = html; // Python has escaped all that comes from the student.
  code.markSuspect(line_number);
  await record();
  result.scrollIntoView({ block: "nearest" });
}

/** Opens the stepper on the code that was checked. */
async function record(): Promise<void> {
  const { grid, isChosen } = ownGrid();
  showResult("checked", "");
  const recorded = await python.call<Recorded | null>("record", isChosen ? grid : null);
  if (!recorded) return;
  showWhichGrid(recorded.is_own);
  model = new Model(recorded.state, stepperHeight(), editGrid);
  drawStepper();
}

async function editGrid(message: unknown): Promise<Update> {
  const update = await python.call<Update & { edited: unknown }>("answer", message, model?.get("step"));
  if (update.edited) {
    keepOwnGrid({ grid: update.edited, isChosen: true });
    showWhichGrid(true);
  }
  return update;
}

/** A student who has edited a grid is told which one the stepper is on, and can change to the other. */
function showWhichGrid(isOwn: boolean): void {
  const usual = hasPassed ? "the example" : "the report's grid";
  gridLine.hidden = !ownGrid().grid;
  find("#which-grid span").textContent = `The stepper is on ${isOwn ? "the grid that you edited" : usual}.`;
  const button = find("#which-grid button");
  button.textContent = `Show ${isOwn ? usual : "your grid"}`;
  button.onclick = async () => {
    keepOwnGrid({ ...ownGrid(), isChosen: !isOwn });
    await record();
    button.focus();
  };
}

/** Beside the editor, the stepper shows its line there. Below it, where that is out of sight, it lists the code. */
function drawStepper(): void {
  const listing = SIDE_BY_SIDE.matches ? code.asListing : undefined;
  model?.render(stepper, (model, signal) => renderLesson(model, signal, listing));
}

const stepperHeight = () => (SIDE_BY_SIDE.matches ? stepper : document.documentElement).clientHeight;

function stop(why: string): void {
  python.stop();
  showResult(report.hasChildNodes() ? "checked" : "example", why);
}

/** Counts the seconds of each call. The limit holds for an edit of the grid too, since that runs the code again. */
function onBusy(busy: boolean): void {
  clearInterval(stopwatch);
  busyLine.hidden = true;
  stopButton.disabled = !busy;
  if (!busy) return;
  const began = performance.now();
  stopwatch = setInterval(() => {
    const seconds = Math.round((performance.now() - began) / 1000);
    busyLine.hidden = false;
    find("#busy span").textContent = `Still working: ${seconds} s of at most ${LIMIT_SECONDS}.`;
    if (seconds < LIMIT_SECONDS) return;
    stop(`Your code was stopped after ${LIMIT_SECONDS} seconds. Look for something in it that never ends.`);
  }, 1000);
}

followSystemTheme();
const problems = [...picker.options].map(({ value }) => value);
const linked = new URLSearchParams(location.search).get("problem");
picker.value = [linked, store.read("problem")].find((name) => problems.includes(name ?? "")) ?? picker.value;
openProblem();
if (linked !== null && linked !== picker.value) {
  progress.textContent = "The link names a problem that this site does not have. Pick one from the list.";
}

picker.onchange = openProblem;
find("#check").onclick = check;
stopButton.onclick = () => stop("Stopped.");
SIDE_BY_SIDE.onchange = drawStepper;
new ResizeObserver(() => requestAnimationFrame(() => model?.resize(stepperHeight()))).observe(stepper);
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  if (!event.repeat) check();
});
