/** Links as the transitions and divergences of a chart, tried in the order in which the PLC tried them. */
import type { Chart, ChartDivergence, ChartStep, ChartTransition } from '../documents/model.ts';
import { choiceOf, convergenceMark, hasRole } from './marks.ts';
import { uniqueNames } from './names.ts';
import type { Network } from './network.ts';
import type { Pou } from './pou.ts';
import type { Link } from './read-links.ts';
import { attribute, firstAt, type XmlElement } from './xml.ts';

type Guard = Pick<ChartTransition, 'priority' | 'interlock'>;
type Ways = Pick<Chart, 'transitions' | 'divergences'>;

function isBranch({ element, selection, fork, from }: Link): boolean {
  return (
    selection !== undefined &&
    !fork &&
    from.length === 1 &&
    !hasRole(element, 'plain') &&
    !hasRole(element, 'interlock')
  );
}

export function readWays(links: Link[], network: Network, steps: Map<XmlElement, ChartStep>, pou: Pou): Ways {
  const marked = new Map([...steps].map(([element, { name }]) => [attribute(element, 'globalId'), name]));
  const below = new Map<XmlElement, Link[]>();
  for (const link of links) {
    const bar = isBranch(link) ? link.selection : link.fork;
    if (bar && !below.get(bar)?.push(link)) below.set(bar, [link]);
  }
  for (const [bar, { length }] of below)
    if (bar.name === 'selectionDivergence' && length < 2 && !hasRole(bar, 'divergence')) below.delete(bar);

  const linkOf = new Map<Guard, Link>();
  const exits = new Map<ChartStep, Guard[]>();
  const guarded = <Way extends object>(way: Way, link: Link, from: ChartStep): Way & Guard => {
    const guard = { ...way, conditionST: link.conditionST } as Way & Guard;
    pou.keep(JSON.stringify(guard));
    linkOf.set(guard, link);
    if (!exits.get(from)?.push(guard)) exits.set(from, [guard]);
    return guard;
  };

  const inDivergences = new Set([...below.values()].flat());
  const transitions = links.flatMap((link) => {
    const { element, from, to } = link;
    if (inDivergences.has(link)) return [];
    const rest = { description: pou.documentation(element), interlock: hasRole(element, 'interlock') || undefined };
    return from.map((step) => guarded({ from: step.name, to: to[0]?.name ?? '', ...rest }, link, step));
  });

  const unique = uniqueNames('_');
  const divergences = network.elements.flatMap((bar): ChartDivergence[] => {
    const group = below.get(bar) ?? [];
    const from = group[0]?.from[0];
    if (!from) return [];
    const convergeAt = marked.get(convergenceMark(bar) ?? 'none');
    const named = (written: string | undefined, otherwise: string): string =>
      written && hasRole(bar, 'divergence') ? written : unique(written || otherwise);
    if (bar.name === 'selectionDivergence') {
      const text = pou.documentation(bar);
      const [written, description] = hasRole(bar, 'divergence') ? choiceOf(text) : [undefined, text];
      const branches = group.map((link) => guarded({ to: link.to[0]?.name ?? '' }, link, from));
      for (const { element } of group) pou.comments.push(pou.documentation(element) ?? '');
      const name = named(written, `${from.name}_choice`);
      return [{ name, type: 'Selective', from: from.name, description, branches, convergeAt }];
    }
    return group.flatMap((link) =>
      link.from.map((step) => {
        const name = named(attribute(bar, 'name'), `${step.name}_parallel`);
        const description = pou.documentation(link.element);
        const branches = link.to.map((head) => ({ to: head.name }));
        return guarded(
          { name, type: 'Simultaneous' as const, from: step.name, description, branches, convergeAt },
          link,
          step,
        );
      }),
    );
  });

  for (const guards of exits.values()) prioritise(guards, (guard) => linkOf.get(guard)?.element);
  return { ...(transitions.length > 0 && { transitions }), ...(divergences.length > 0 && { divergences }) };
}

/** The PLC goes by `priority`, and then from left to right. A priority is written only where it changes the order. */
function prioritise(guards: Guard[], elementOf: (guard: Guard) => XmlElement | undefined): void {
  const rank = (guard: Guard): number => Number(attribute(elementOf(guard), 'priority') || Infinity);
  const x = (guard: Guard): number => Number(attribute(firstAt(elementOf(guard), 'position'), 'x'));
  const id = (guard: Guard): number => Number(attribute(elementOf(guard), 'localId'));
  const tried = guards.toSorted((a, b) => rank(a) - rank(b) || x(a) - x(b) || id(a) - id(b) || 0);
  for (const guard of guards) if (guard.interlock) guard.priority = -1;
  const asListed = guards.toSorted((a, b) => (a.priority ?? 0) - (b.priority ?? 0));
  if (tried.every((guard, index) => guard === asListed[index])) return;
  // An interlock's priority is negative, and so is that of whatever is tried before it.
  const last = tried.findLastIndex(({ interlock }) => interlock);
  for (const [index, guard] of tried.entries()) guard.priority = index > last ? index - last : index - last - 1;
}
