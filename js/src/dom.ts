// Small builders. Text always goes in as text, never as HTML.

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

/** One pending call at a time, and none once the view is closed. */
export function timer(signal: AbortSignal) {
  let id: number | undefined;
  const stop = () => {
    clearTimeout(id);
    id = undefined;
  };
  signal.addEventListener("abort", stop);
  return {
    stop,
    isSet: () => id !== undefined,
    set(milliseconds: number, action: () => void) {
      stop();
      if (signal.aborted) return;
      id = setTimeout(() => {
        id = undefined;
        action();
      }, milliseconds);
    },
  };
}

/** A widget's outermost element. No key typed inside it reaches the notebook, and Escape hands the focus back. */
export function frame(name: string, label: string, ...children: Node[]): HTMLElement {
  const attributes = { role: "group", "aria-label": label, tabindex: -1 };
  const node = element("div", `frame ${name}`, attributes, ...children);
  // Notebook 7 hears a key before we do, and its shortcuts match the focused element itself: a mark further out is
  // never reached.
  node.addEventListener("focusin", ({ target }) =>
    (target as Element).setAttribute("data-lm-suppress-shortcuts", "true"),
  );
  node.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (event.key !== "Escape") return;
    (event.target as HTMLElement).blur();
    node.parentElement?.closest<HTMLElement>("[tabindex]:not(.msw-frame)")?.focus({ preventScroll: true });
  });
  return node;
}
