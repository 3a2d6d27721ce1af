// Check my code: an editor, the checker's report on its text, and the stepper.

import { editor } from "./editor";
import { Model, type State } from "./model";
import { find, followSystemTheme } from "./page";
import { Python } from "./python";

/** What `check` in tools/site/worker/check.py gives. */
interface Report {
  html: string;
  line_number: number | null;
}

const LIMIT_SECONDS = 60;

const picker = find<HTMLSelectElement>("#problem");
const stopButton = find<HTMLButtonElement>("#stop");
const [result, progress, report, stepper] = [find("#result"), find("#progress"), find("#report"), find("#stepper")];
const code = editor(find("#editor"), saveDraft);
const python = new Python("check", {
  onBusy,
  onCrash: (cause) => stop(`Python stopped with an error: ${cause}`),
});
let deadline: number | undefined;
let endStepper = () => {};

const isBusy = () => !stopButton.disabled;
const starter = () => find(`[data-problem="${picker.value}"]`).dataset.starter ?? "";
const draftKey = () => `minesweeper-widget draft ${picker.value}`;

/** A browser that blocks storage throws at the first mention of it. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    find("#no-storage").hidden = false;
  }
}

function saveDraft(text: string): void {
  withStorage((storage) => storage.setItem(draftKey(), text));
}

function openProblem(): void {
  if (isBusy()) python.stop();
  history.replaceState(null, "", `?problem=${picker.value}`);
  for (const each of document.querySelectorAll<HTMLElement>("[data-problem]")) {
    each.hidden = each.dataset.problem !== picker.value;
  }
  code.open(withStorage((storage) => storage.getItem(draftKey())) ?? starter());
  showResult("example", "");
}

/** Clears the result's side of the page, but for a sentence and the problem's example or the report. */
function showResult(state: "example" | "checking" | "checked", sentence: string): void {
  endStepper();
  stepper.replaceChildren();
  if (state !== "checked") report.replaceChildren();
  result.dataset.state = state;
  progress.textContent = sentence;
  stopButton.disabled = state !== "checking";
}

/** The report does not wait for the stepper, whose recording can take longer than the check. */
async function check(): Promise<void> {
  if (isBusy()) python.stop();
  const source = code.text();
  code.mark(null);
  showResult("checking", "Checking your code…");
  result.scrollIntoView({ block: "nearest" });

  const { html, line_number } = await python.call<Report>("check", source, picker.value);
  showResult("checked", "");
  report.innerHTML = html; // Python has escaped all that comes from the student.
  if (code.text() === source) code.mark(line_number);

  const state = await python.call<State | null>("record", source, picker.value);
  if (state) {
    const model: Model = new Model(state, innerHeight, (message) => python.call("answer", message, model.get("step")));
    endStepper = model.render(stepper);
  }
  result.scrollIntoView({ block: "nearest" });
}

function stop(why: string): void {
  python.stop();
  showResult(report.hasChildNodes() ? "checked" : "example", why);
}

/** The limit holds for an edit of the stepper's grid too, since that runs the code again. */
function onBusy(busy: boolean): void {
  clearTimeout(deadline);
  const why = `Your code was stopped after ${LIMIT_SECONDS} seconds. Look for something in it that never ends.`;
  if (busy) deadline = setTimeout(() => stop(why), LIMIT_SECONDS * 1000);
  stopButton.disabled = !busy;
}

followSystemTheme();
const asked = new URLSearchParams(location.search).get("problem") ?? picker.value;
const isKnown = [...picker.options].some(({ value }) => value === asked);
if (isKnown) picker.value = asked;
openProblem();
if (!isKnown) progress.textContent = "The link names a problem that this site does not have. Pick one from the list.";

picker.onchange = openProblem;
find("#check").onclick = check;
stopButton.onclick = () => stop("Stopped.");
find("#start-over").onclick = () => code.replace(starter());
// Another tab has edited this draft. The next key pressed here would otherwise put the old text back.
addEventListener("storage", ({ key, newValue }) => key === draftKey() && newValue !== null && code.open(newValue));
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  if (!event.repeat) check();
});
