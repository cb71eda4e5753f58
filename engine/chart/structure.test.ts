import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Chart } from '../documents/model.ts';
import { dominance } from './structure-dominance.ts';
import { spread } from './structure-graph.ts';
import { analyseStructure } from './structure.ts';

/** `a>b` is a transition, `a!b` an interlock, and `a=l,r=j` a Simultaneous divergence. It starts at `a`. */
function sketch(text: string): Chart {
  const words = text.split(' ');
  return {
    initialStep: 'a',
    steps: [...new Set(text.match(/\w+/g))].map((name) => ({ name })),
    transitions: words
      .filter((word) => !word.includes('='))
      .map((word) => {
        const [from = '', to = ''] = word.split(/[>!]/);
        return { from, to, interlock: word.includes('!') };
      }),
    divergences: words
      .filter((word) => word.includes('='))
      .map((name) => {
        const [from = '', firsts = '', convergeAt] = name.split('=');
        return { name, type: 'Simultaneous', from, convergeAt, branches: firsts.split(',').map((to) => ({ to })) };
      }),
  };
}

test.each([
  ['two branches', 'a=l,r=j l>m m>j r>j', 'l:00 r:01 m:00'],
  ['an empty branch', 'a=l,j=j l>j', 'l:00'],
  ['a loop in a branch', 'a=l,r=j l>m m>l m>j r>j', 'l:00 r:01 m:00'],
  ['a loop round it all', 'a=l,r=j l>j r>j j>a j>z', 'l:00 r:01'],
  ['a way past it', 'a=l,r=j l>j r>j a>j', 'l:00 r:01'],
  ['an interlock that ends the chart', 'a=l,r=j l>j r>j l!t t>u', 'l:00 r:01'],
  ['an interlock back to before it', 'a>b b=l,r=j l>j r>j l!t t>a r!b', 'l:00 r:01'],
  ['an interlock within a branch', 'a=l,r=j l>j r>j l!t t>l', 'l:00 r:01 t:00'],
  ['interlocks to a shared step that goes on', 'a=l,r=j l>j r>j l!t r!t t>j', 'l:00 r:01'],
  ['nesting', 'a=l,r=j l=x,y=k x>k y>k k>j r>j', 'l:00 r:01 x:00,10 y:00,11 k:00'],
  ['nesting with one convergeAt', 'l=x,y=j a=l,r=j x>j y>j r>j', 'l:10 x:10,00 y:10,01 r:11'],
  ['one after another', 'a=l,r=j l>j r>j j=x,y=k x>k y>k k>a', 'l:00 r:01 x:10 y:11'],
])('branch membership: %s', (_, text, expected) => {
  const chart = sketch(text);
  const { steps, faults } = analyseStructure(chart);
  const members = steps.flatMap(({ branches }, index) =>
    branches.length > 0 ? [`${chart.steps[index]?.name}:${branches.map((pair) => pair.join('')).join()}`] : [],
  );
  expect(members.join(' ')).toBe(expected);
  expect(faults).toEqual([]);
});

test.each([
  ['a=l,r=j l>j r>s', 'never-arrives r'],
  ['a=l,r,s=j l>j', 'never-arrives r, never-arrives s'],
  ['a=l,r=j', 'none-arrives j'],
  ['a=l,r=j l>j r>j l>z', 'leaves z'],
  ['a=l,r=j l>j r>j l>a', 'leaves a'],
  ['a=l,r=j l>j r>j j>z l>z', 'leaves z'],
  ['a=l,r=j l>m r>m m>j', 'overlaps m'],
  ['a=l,r=j l>j r>j l>r', 'overlaps r'],
  ['a=l,r=j l>j r>j l!r', 'overlaps r'],
  ['a=l,l=j l>j', 'overlaps l'],
  ['a=l,r=j l>m m>j r>j a>m', 'enters m'],
  ['a=l,r=j l>j r>j j>l', 'enters l'],
  ['a=l,r=j l=x,y=k x>k k>j r>j', 'never-arrives y'],
])('%s is at fault: %s', (text, expected) => {
  const chart = sketch(text);
  expect(
    analyseStructure(chart)
      .faults.map(({ kind, step }) => `${kind} ${chart.steps[step]?.name}`)
      .join(', '),
  ).toBe(expected);
});

test('a step is only by interlock when no ordinary path reaches it', () => {
  const chart = sketch('a>b a!t t>u u>b x>b');
  const { steps } = analyseStructure(chart);
  expect(chart.steps.filter((_, index) => steps[index]?.onlyByInterlock).map(({ name }) => name)).toEqual(['t', 'u']);
  expect(chart.steps.filter((_, index) => !steps[index]?.reachable).map(({ name }) => name)).toEqual(['x']);
});

test('a gate dominates just the nodes that cannot be reached without it', () => {
  const nodes = [0, 1, 2, 3, 4, 5, 6, 7];
  const edges = fc.array(fc.tuple(fc.nat(7), fc.nat(7)), { maxLength: 20, size: 'max' });
  fc.assert(
    fc.property(edges, (list) => {
      const next = (node: number): number[] => list.filter(([from]) => from === node).map(([, to]) => to);
      const order = dominance(0, next);
      for (const gate of nodes) {
        const without = spread([0], next, new Set([gate]));
        const expected = [...spread([0], next)].filter((node) => node === gate || !without.has(node));
        expect(new Set(nodes.filter((node) => order.dominates(gate, node)))).toEqual(new Set(expected));
      }
    }),
    { seed: 88, numRuns: 300 },
  );
});
