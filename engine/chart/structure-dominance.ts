/** Which nodes can be reached only through which, by the iterative method of Cooper, Harvey and Kennedy. */
export interface Dominance {
  /** A node's place in an order where it follows all that dominate it. Undefined when it cannot be reached. */
  rank(node: number): number | undefined;
  /** Every path from the root to `node` passes `gate`, or ends on it. */
  dominates(gate: number, node: number): boolean;
}

export function dominance(root: number, next: (node: number) => number[]): Dominance {
  const order = reversePostorder(root, next);
  const ranks = new Map(order.map((node, rank) => [node, rank]));
  // From here on a node goes by its rank.
  const sources = order.map((): number[] => []);
  for (const [rank, node] of order.entries())
    for (const target of next(node)) sources[ranks.get(target) ?? 0]?.push(rank);
  // Deepest first, so that a step with an interlock from every other costs one climb and not one each.
  for (const list of sources) list.reverse();
  const parents = order.map((_, rank): number => (rank === 0 ? 0 : -1));
  for (let changed = true; changed;) {
    changed = false;
    for (let rank = 1; rank < order.length; rank++) {
      let parent = -1;
      for (const source of sources[rank] ?? []) {
        if (parents[source] !== -1) parent = parent === -1 ? source : commonAncestor(parents, parent, source);
      }
      changed ||= parents[rank] !== parent;
      parents[rank] = parent;
    }
  }
  const { firsts, sizes } = numberTree(parents);
  return {
    rank: (node) => ranks.get(node),
    dominates(gate, node) {
      const [above, below] = [ranks.get(gate), ranks.get(node)];
      if (above === undefined || below === undefined) return false;
      const distance = (firsts[below] ?? 0) - (firsts[above] ?? 0);
      return distance >= 0 && distance < (sizes[above] ?? 0);
    },
  };
}

function reversePostorder(root: number, next: (node: number) => number[]): number[] {
  const order: number[] = [];
  const seen = new Set([root]);
  const stack = [{ node: root, rest: next(root).values() }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const target = top.rest.next();
    if (target.done) {
      order.push(top.node);
      stack.pop();
    } else if (!seen.has(target.value)) {
      seen.add(target.value);
      stack.push({ node: target.value, rest: next(target.value).values() });
    }
  }
  return order.reverse();
}

function commonAncestor(parents: readonly number[], first: number, second: number): number {
  let [a, b] = [first, second];
  while (a !== b) {
    if (a > b) a = parents[a] ?? 0;
    else b = parents[b] ?? 0;
  }
  return a;
}

/** Numbers a tree so that each subtree is one run of numbers. A parent comes before its children in `parents`. */
function numberTree(parents: readonly number[]): { firsts: number[]; sizes: number[] } {
  const sizes = parents.map(() => 1);
  for (let node = parents.length - 1; node > 0; node--) {
    const parent = parents[node] ?? 0;
    sizes[parent] = (sizes[parent] ?? 0) + (sizes[node] ?? 0);
  }
  const firsts = [0];
  const free = [1];
  for (let node = 1; node < parents.length; node++) {
    const parent = parents[node] ?? 0;
    const first = free[parent] ?? 0;
    free[parent] = first + (sizes[node] ?? 0);
    firsts.push(first);
    free.push(first + 1);
  }
  return { firsts, sizes };
}
