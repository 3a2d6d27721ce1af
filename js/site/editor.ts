// The code editor: CodeMirror for Python, with a mark for the line that the checker suspects.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const WAY_OUT = "Tab indents. To leave the editor, press Escape and then Tab.";
const SUSPECT = Decoration.line({ class: "suspect", attributes: { title: "The checker suspects this line" } });
const setMarks = StateEffect.define<DecorationSet>();

/** A mark stays with its line while the text is edited, until the next check. */
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (before, { effects, changes }) => effects.find((each) => each.is(setMarks))?.value ?? before.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export function editor(parent: HTMLElement, onChange: (text: string) => void) {
  const extensions = [
    // CodeMirror's own Ctrl+Enter adds a line. Here the page takes that key.
    keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap, indentWithTab]),
    [python(), indentUnit.of("    "), indentOnInput(), bracketMatching(), syntaxHighlighting(classHighlighter)],
    [history(), lineNumbers(), marks],
    EditorView.contentAttributes.of({ "aria-label": "Your code", "aria-description": WAY_OUT, tabindex: "0" }),
    EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(state.doc.toString())),
  ];
  const view = new EditorView({ parent });

  return {
    text: () => view.state.doc.toString(),

    /** Shows another text, with nothing to undo. */
    open: (doc: string) => view.setState(EditorState.create({ doc, extensions })),

    /** Replaces all of the text, in a way that can be undone. */
    replace(insert: string): void {
      const changes = { from: 0, to: view.state.doc.length, insert };
      view.dispatch({ changes, effects: setMarks.of(Decoration.none) });
      view.focus();
    },

    /** Marks a line, counted from 1, or none. */
    mark(number: number | null): void {
      const { doc } = view.state;
      const starts = number && number <= doc.lines ? [doc.line(number).from] : [];
      const marked = setMarks.of(Decoration.set(starts.map((start) => SUSPECT.range(start))));
      view.dispatch({ effects: [marked, ...starts.map((start) => EditorView.scrollIntoView(start))] });
    },
  };
}
