// The code editor: CodeMirror for Python. It marks the line that the checker suspects, and the stepper's line.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import {
  countColumn,
  EditorSelection,
  EditorState,
  type Line,
  MapMode,
  type Range,
  StateEffect,
  StateField,
} from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Listing, Spot } from "../src/lesson/code";
import type { SourceLine } from "../src/lesson/recording";

const INDENT = 4;
const WAY_OUT = "Tab indents. To leave the editor, press Escape and then Tab.";
const SUSPECT = Decoration.line({ class: "suspect", attributes: { title: "The checker suspects this line" } });

/** What is known of the text that was last checked. Its lines are numbered from 1, as they were then. */
interface Checked {
  /** Where each of those lines starts now, or null if it has been deleted. So a mark stays with its line in an edit. */
  starts: (number | null)[];
  suspect?: number | null;
  /** The stepper's line. */
  spot?: Spot;
}

const setChecked = StateEffect.define<Partial<Checked>>();
const checked = StateField.define<Checked>({
  create: () => ({ starts: [] }),
  update(before, { effects, changes }) {
    const starts = before.starts.map((at) => (at === null ? null : changes.mapPos(at, 1, MapMode.TrackAfter)));
    return { ...before, starts, ...effects.find((each) => each.is(setChecked))?.value };
  },
  provide: (field) => EditorView.decorations.compute([field], (state) => Decoration.set(marksOf(state), true)),
});

const linesOf = ({ doc }: EditorState): Line[] => Array.from({ length: doc.lines }, (_, index) => doc.line(index + 1));

/** The line that had this number when the text was checked. */
function checkedLine(state: EditorState, number?: number | null): Line | undefined {
  const start = state.field(checked).starts[(number ?? 0) - 1];
  return typeof start === "number" ? state.doc.lineAt(start) : undefined;
}

function marksOf(state: EditorState): Range<Decoration>[] {
  const { suspect, spot } = state.field(checked);
  const [suspected, current] = [checkedLine(state, suspect), checkedLine(state, spot?.line)];
  const marks: Range<Decoration>[] = [];

  function markPart({ from, text }: Line, part: string, name: string): void {
    const at = part ? text.indexOf(part) : -1;
    if (at >= 0) marks.push(Decoration.mark({ class: name }).range(from + at, from + at + part.length));
  }

  if (suspected) {
    marks.push(SUSPECT.range(suspected.from));
    markPart(suspected, suspected.text.trim(), "suspect-code");
  }
  if (spot && current) {
    const attributes = { "aria-current": "step", class: spot.waits ? "waits" : "runs" };
    marks.push(Decoration.line({ attributes }).range(current.from));
    if (spot.decided) markPart(current, spot.decided.part, `decided-${spot.decided.value}`);
  }
  return marks;
}

/** The rest of a wrapped line hangs below its start. At the left edge, it would look like the end of a block. */
const hangingIndent = EditorView.decorations.compute(["doc"], (state) => {
  const hang = ({ text, from }: Line) => {
    const columns = countColumn(text, INDENT, Math.max(text.search(/\S/), 0)) + INDENT;
    return Decoration.line({ attributes: { style: `--hang: ${columns}ch` } }).range(from);
  };
  return Decoration.set(linesOf(state).map(hang));
});

export function editor(parent: HTMLElement, onChange: (text: string) => void) {
  const extensions = [
    // CodeMirror's own Ctrl+Enter adds a line. Here the page takes that key.
    keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap, indentWithTab]),
    [python(), indentUnit.of(" ".repeat(INDENT)), indentOnInput(), bracketMatching()],
    [syntaxHighlighting(classHighlighter), EditorView.lineWrapping, hangingIndent, history(), checked],
    lineNumbers({ domEventHandlers: { click: (_, { from }) => clickNumber(from) } }),
    EditorView.contentAttributes.of({ "aria-label": "Your code", "aria-description": WAY_OUT, tabindex: "0" }),
    EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(state.doc.toString())),
  ];
  const view = new EditorView({ parent });
  const text = () => view.state.doc.toString();
  const note = (facts: Partial<Checked>) => view.dispatch({ effects: setChecked.of(facts) });
  let onNumberClick: ((number: number) => void) | undefined;

  function clickNumber(position: number): boolean {
    const { from, to } = view.state.doc.lineAt(position);
    const index = view.state.field(checked).starts.findIndex((at) => at !== null && from <= at && at <= to);
    onNumberClick?.(index + 1);
    return true;
  }

  /** Brings a line into sight, and the suspect one with it if both fit. */
  function scrollTo(number?: number | null): void {
    const line = checkedLine(view.state, number);
    if (!line) return;
    const other = checkedLine(view.state, view.state.field(checked).suspect) ?? line;
    view.dispatch({
      effects: EditorView.scrollIntoView(EditorSelection.range(other.from, line.from), { yMargin: 30 }),
    });
  }

  /** Lets a stepper use the editor in place of a listing of its own, until `signal` ends it. */
  function asListing(onRunTo: (line: number) => void, signal: AbortSignal): Listing {
    let source: SourceLine[] = [];
    let [current, scrolledTo]: (number | undefined)[] = [];
    onNumberClick = (number) => onRunTo(source.findIndex((line) => number && line.number === number));
    signal.addEventListener("abort", () => {
      onNumberClick = undefined;
      note({ spot: undefined });
    });
    return {
      show(recording, spot) {
        source = recording.source;
        current = source[spot.line]?.number;
        if (!signal.aborted) note({ spot: { ...spot, line: current ?? 0 } });
      },
      bringIntoSight() {
        if (current !== scrolledTo) scrollTo(current);
        scrolledTo = current;
      },
    };
  }

  return {
    text,
    asListing,

    /** Shows another text, with nothing to undo. */
    open: (doc: string) => view.setState(EditorState.create({ doc, extensions })),

    /** Replaces all of the text, in a way that can be undone. */
    replace(insert: string): void {
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert },
        effects: setChecked.of({ starts: [] }),
      });
      view.focus();
    },

    /** Gives the text for a check. From now on, a line's number is the one that it has in this text. */
    submit(): string {
      note({ starts: linesOf(view.state).map(({ from }) => from), suspect: null });
      return text();
    },

    markSuspect(number: number | null): void {
      note({ suspect: number });
      scrollTo(number);
    },
  };
}
