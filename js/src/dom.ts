// Small builders. Text always goes in as text, never as HTML.

export { timer } from "./timer";

type Attributes = Record<string, string | number>;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  name: string,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  if (name) node.className = name.replace(/\S+/g, "msw-$&"); // The styles are global, so every class has a prefix.
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, String(value));
  node.append(...children);
  return node;
}

export function button(text: string, onClick: () => void): HTMLButtonElement {
  const node = element("button", "button", { type: "button" }, text);
  node.addEventListener("click", () => isEnabled(node) && onClick());
  return node;
}

export function iconButton(icon: string, label: string, onClick: () => void): HTMLButtonElement {
  const node = button("", onClick);
  setIcon(node, icon, label);
  return node;
}

export function setIcon(node: HTMLElement, icon: string, label: string): void {
  node.dataset.icon = icon;
  node.title = label;
  node.setAttribute("aria-label", label);
}

/** Unlike `disabled`, this lets a button keep the focus, which would otherwise fall to the notebook's shortcuts. */
export function setEnabled(node: HTMLElement, enabled: boolean): void {
  if (isEnabled(node) !== enabled) node.setAttribute("aria-disabled", String(!enabled));
}

function isEnabled(node: HTMLElement): boolean {
  return node.getAttribute("aria-disabled") !== "true";
}

/** Writes only a change, so that a live region does not speak twice. */
export function setText(node: HTMLElement, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** The focus must not go down with a hidden control, or the next key would be the notebook's. */
export function setHidden(node: HTMLElement, hidden: boolean): void {
  if (node.hidden === hidden) return;
  if (hidden && node.matches(":focus-within")) {
    node.parentElement?.closest<HTMLElement>(".msw-frame")?.focus({ preventScroll: true });
  }
  node.hidden = hidden;
}

/** A box that opens inside a frame. It starts hidden, and Escape closes it. */
export function sheet(name: string, label: string, close: () => void, ...children: Node[]): HTMLElement {
  const node = element("div", `stack sheet ${name}`, { role: "dialog", "aria-label": label, hidden: "" }, ...children);
  node.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    close();
  });
  return node;
}

export function toggle(text: string, onChange: (on: boolean) => void) {
  const input = element("input", "", { type: "checkbox", role: "switch" });
  input.addEventListener("change", () => onChange(input.checked));
  return { label: element("label", "toggle", {}, input, text), input };
}

export function select(label: string, options: [value: string, text: string][], onChange: (value: string) => void) {
  const choices = options.map(([value, text]) => element("option", "", { value }, text));
  const node = element("select", "field", { "aria-label": label, title: label }, ...choices);
  node.addEventListener("change", () => onChange(node.value));
  return node;
}

const SUPPRESS = "data-lm-suppress-shortcuts";
const runsCell = (event: KeyboardEvent): boolean =>
  event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey || event.altKey);

/** The keys that stay the notebook's: those that run a cell, and save, copy, paste and select all. */
export function isHostKey(event: KeyboardEvent): boolean {
  return runsCell(event) || ((event.ctrlKey || event.metaKey) && /^[scva]$/i.test(event.key));
}

/** A widget's outermost element. Of the keys typed in it only the host's get out, and Escape hands the focus back. */
export function frame(name: string, label: string, ...children: Node[]): HTMLElement {
  const attributes = { role: "group", "aria-label": label, tabindex: -1 };
  const node = element("div", `frame ${name}`, attributes, ...children);

  function leave(focused: HTMLElement): void {
    focused.blur();
    node.parentElement?.closest<HTMLElement>("[tabindex]:not(.msw-frame)")?.focus({ preventScroll: true });
  }

  // Notebook 7 hears a key on the document, before the frame does, and its shortcuts match the focused element
  // itself. So that element is marked, from the window, for each key that is ours.
  function beforeTheHost(event: KeyboardEvent): void {
    const focused = event.composedPath()[0] as HTMLElement;
    if (!node.isConnected || !node.contains(focused)) {
      window.removeEventListener("keydown", beforeTheHost, true);
      return;
    }
    focused.toggleAttribute(SUPPRESS, !isHostKey(event));
    if (runsCell(event)) leave(focused); // Or the key would also press the button that has the focus.
  }

  node.addEventListener("focusin", () => window.addEventListener("keydown", beforeTheHost, true));
  node.addEventListener("focusout", () => window.removeEventListener("keydown", beforeTheHost, true));
  node.addEventListener("keydown", (event) => {
    if (isHostKey(event)) return;
    event.stopPropagation();
    if (event.key === "Escape") leave(event.target as HTMLElement);
  });
  return node;
}
