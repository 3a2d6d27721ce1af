// What the pages share: the facts that the build puts into them, and the theme.

import type { Sizes } from "./loading";
import type { State } from "./model";

interface Site {
  /** The files that Python needs. */
  downloads: Sizes;
  /** The state of a new game, so that its board is drawn before Python has started. */
  game: State;
}

export const SITE: Site = JSON.parse(find("#site").textContent);

/** An element that the page's HTML holds. */
export function find<Found extends HTMLElement>(selector: string): Found {
  const found = document.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

/** Warns for as long as the browser will not keep the visitor's work. */
export function showStorage(isKept: boolean): void {
  find("#no-storage").hidden = isKept;
}

/** The widget is dark inside an element of the class "dark". */
export function followSystemTheme(): void {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => document.documentElement.classList.toggle("dark", dark.matches);
  dark.addEventListener("change", follow);
  follow();
}
