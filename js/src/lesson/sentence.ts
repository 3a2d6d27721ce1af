// The sentence that says what a step did.

import { element } from "../dom";
import type { Call, SourceLine } from "./recording";

/** A sentence, with what it quotes set as code. The quotes stay for those who listen or copy. */
export function withCode(sentence: string): (Node | string)[] {
  const quote = (mark: string) => element("span", "unseen", {}, mark);
  return sentence.split(/\u201c(.*?)\u201d/).map((text, index) => {
    return index % 2 ? element("span", "quoted", {}, quote("\u201c"), text, quote("\u201d")) : text;
  });
}

/** What an `outer` call is doing while the `inner` one that it made is under way. */
export function waitingSentence(outer: Call, inner: Call, source: SourceLine[]): string {
  const quoted = (call: Call) => `\u201c${call.name}(${call.arguments})\u201d`;
  const number = source[outer.line]?.number;
  return `${quoted(outer)} is waiting${number ? ` at line ${number}` : ""} for ${quoted(inner)} to return.`;
}
