/**
 * The strongly connected components of a graph, each after all that it leads to (Tarjan).
 * It keeps its own stack, since a chain of functions or variables may be thousands long.
 */
export function components<Node>(nodes: Iterable<Node>, successors: (node: Node) => readonly Node[]): Node[][] {
  const found: Node[][] = [];
  /** The order of discovery; Infinity once a node's component is complete. */
  const order = new Map<Node, number>();
  const pending: Node[] = [];
  const path: { node: Node; next: readonly Node[]; at: number; index: number; low: number; height: number }[] = [];
  const enter = (node: Node): void => {
    const index = order.size;
    order.set(node, index);
    path.push({ node, next: successors(node), at: 0, index, low: index, height: pending.push(node) - 1 });
  };
  for (const root of nodes) {
    if (!order.has(root)) enter(root);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const next = top.next[top.at++];
      if (next !== undefined) {
        const seen = order.get(next);
        if (seen === undefined) enter(next);
        else top.low = Math.min(top.low, seen);
        continue;
      }
      path.pop();
      const parent = path.at(-1);
      if (parent) parent.low = Math.min(parent.low, top.low);
      if (top.low < top.index) continue;
      const component = pending.splice(top.height);
      for (const node of component) order.set(node, Infinity);
      found.push(component);
    }
  }
  return found;
}
