/** Makes the parent's children those with the wanted indexes, in order, and leaves alone the ones that stay. */
export function keepOnly<Child extends { node: HTMLElement }>(
  parent: HTMLElement,
  children: Map<number, Child>,
  wanted: number[],
  create: (index: number) => Child,
): void {
  if (children.size === wanted.length && wanted.every((index) => children.has(index))) return;
  const stays = new Set(wanted);
  for (const [index, { node }] of children) {
    if (stays.has(index)) continue;
    node.remove();
    children.delete(index);
  }
  let next = parent.firstChild;
  for (const index of wanted) {
    const child = children.get(index) ?? create(index);
    children.set(index, child);
    if (child.node === next) next = next.nextSibling;
    else parent.insertBefore(child.node, next);
  }
}
