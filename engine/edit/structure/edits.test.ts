import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import type { Chart, ChartDivergence, ChartTransition, Document, FieldPath } from '../../documents/model.ts';
import { LIMITS } from '../../limits.ts';
import { accepted } from '../../testing/accepted.ts';
import type { Verdict } from '../../verdict.ts';
import { readDraft } from '../draft.ts';
import { getAt } from '../edit.ts';
import { ACTION, phaseWith } from '../testing/gestures.ts';
import * as edits from './index.ts';

/** `a>b` is a transition, `a!b` an interlock, and `:c` after either its condition. */
function sketch(links: string, ...divergences: ChartDivergence[]): Document {
  const transitions = links.split(' ').map((link): ChartTransition => {
    const [from = '', to = '', conditionST] = link.split(/[>!:]/);
    return {
      from,
      to,
      ...(conditionST && { conditionST }),
      ...(link.includes('!') && { interlock: true, priority: -1 }),
    };
  });
  const names = [...new Set(['a', ...transitions.flatMap(({ from, to }) => [from, to])])].sort();
  return phaseWith({ initialStep: 'a', steps: names.map((name) => ({ name })), transitions, divergences });
}

const chartIn = (document: Document): Chart => getAt(document, ACTION) as Chart;
const step = (index: number): FieldPath => [...ACTION, 'steps', index];
const transition = (index: number): FieldPath => [...ACTION, 'transitions', index];
const BAR = [...ACTION, 'divergences', 0];

/** As in a sketch, with `=` for a Simultaneous branch and `?` for a Selective one; or else the refusal. */
function shown(verdict: Verdict<edits.StructureEdit>): string {
  if (!verdict.ok) return verdict.message;
  const chart = chartIn(verdict.value.document);
  return edits
    .waysOf(chart)
    .map(({ from, to, kind, path, interlock, conditionST: own }) => {
      const condition = kind === 'Simultaneous' ? chart.divergences?.[path[1]]?.conditionST : own;
      const sign = { transition: interlock ? '!' : '>', Simultaneous: '=', Selective: '?' }[kind];
      return `${from}${sign}${to}${condition ? `:${condition}` : ''}`;
    })
    .join(' ');
}

const fork = { name: 'split', from: 'a', convergeAt: 'd' };
const TOGETHER = sketch('b>d c>d d>e', {
  ...fork,
  type: 'Simultaneous',
  conditionST: 'go',
  branches: [{ to: 'b' }, { to: 'c' }],
});
const EITHER = sketch('b>d c>d', {
  ...fork,
  type: 'Selective',
  branches: [
    { to: 'b', conditionST: 'low; // why', priority: 1 },
    { to: 'c', conditionST: 'high', priority: 2 },
  ],
});

describe('adding', () => {
  test('leaves a condition with the step that it leads out of', () => {
    expect(shown(edits.insertStep(sketch('a>b:full'), step(0)))).toBe('a>step_2:full step_2>b');
    expect(shown(edits.insertStep(sketch('a>b a!c:high'), transition(1)))).toBe('a>b a!step_2:high step_2>c');
    expect(shown(edits.insertStep(TOGETHER, BAR))).toBe('a>step_2:go b>d c>d d>e step_2=b step_2=c');
    expect(shown(edits.addDivergence(sketch('a>b:full'), step(0), 'Simultaneous'))).toBe(
      'step_2>b step_3>b a=step_2:full a=step_3:full',
    );
  });

  test('lists the step where it runs, selects it, and shares the rest', () => {
    const before = sketch('a>b b>c');
    const { document, select } = accepted(edits.insertStep(before, step(0)));
    expect(chartIn(document).steps.map(({ name }) => name)).toEqual(['a', 'step_2', 'b', 'c']);
    expect(select).toEqual(step(1));
    expect(getAt(document, transition(2))).toBe(getAt(before, transition(1)));
  });

  test('before a step leaves the loops back to it alone', () => {
    expect(shown(edits.insertStepBefore(sketch('a>b b>c c>b:again'), step(1)))).toBe('a>step_2 step_2>b b>c c>b:again');
  });

  test('works in an empty chart and on an island', () => {
    const { document } = accepted(edits.insertStep(phaseWith({ initialStep: 'gone', steps: [] }), ACTION));
    expect(chartIn(document)).toEqual({ initialStep: 'step_2', steps: [{ name: 'step_2' }] });
    expect(shown(edits.insertStep(sketch('b>c'), step(2)))).toBe('b>c c>step_2');
    expect(shown(edits.link(sketch('b>c'), step(0), 'transition', 'b'))).toBe('a>b b>c');
  });

  test('stops at the limit of nesting', () => {
    let verdict = edits.addSubChart(sketch('a>b'), step(0));
    for (let depth = 0; depth < LIMITS.subChartDepth; depth++)
      verdict = edits.addSubChart(accepted(verdict).document, accepted(verdict).select!);
    expect(shown(verdict)).toBe('Sub-charts nest at most 16 deep');
  });
});

describe('a divergence', () => {
  test('that is Selective says that its branches are yet to be told apart', () => {
    const note = (links: string, type: ChartDivergence['type']) =>
      accepted(edits.addDivergence(sketch(links), step(0), type)).note;
    expect(note('a>b:full', 'Selective')).toMatch(/^Both branches have the same condition, so the second never runs/);
    expect(note('a>b', 'Selective')).toMatch(/^Neither branch has a condition/);
    expect(note('a>b', 'Simultaneous')).toBeUndefined();
  });

  test('flips without losing a condition', () => {
    const flipped = edits.flipDivergence(TOGETHER, BAR);
    expect(shown(flipped)).toBe('b>d c>d d>e a?b:go a?c:go');
    expect(accepted(edits.flipDivergence(accepted(flipped).document, BAR)).document).toEqual(TOGETHER);
    expect(getAt(accepted(edits.flipDivergence(EITHER, BAR)).document, [...BAR, 'conditionST'])).toBe(
      '(low // why\n) OR (high)',
    );
  });

  test('is tried in the order that its branches are moved to', () => {
    const { document } = accepted(edits.moveBranch(EITHER, [...BAR, 'branches', 1], 'earlier'));
    expect(getAt(document, [...BAR, 'branches'])).toMatchObject([
      { to: 'c', conditionST: 'high', priority: 1 },
      { to: 'b', priority: 2 },
    ]);
  });
});

describe('connecting', () => {
  test('neither enters nor leaves a Simultaneous branch, but by an interlock', () => {
    expect([...edits.linkTargets(TOGETHER, step(4), 'transition')]).toEqual(['a', 'd', 'e']);
    expect([...edits.linkTargets(TOGETHER, step(1), 'transition')]).toEqual(['b']);
    expect([...edits.linkTargets(TOGETHER, step(1), 'interlock')]).toEqual(['a', 'd', 'e']);
    expect(shown(edits.link(TOGETHER, step(4), 'transition', 'b'))).toMatch(/^Nothing may jump into/);
  });

  test('puts a loop before a way that is always taken', () => {
    expect(shown(edits.link(sketch('a>b b>c'), step(1), 'transition', 'a'))).toBe('a>b b>a b>c');
  });

  test('strands no step', () => {
    expect(shown(edits.link(sketch('a>b b>c'), transition(0), 'retarget', 'c'))).toMatch(/^Nothing would lead to .b/);
    expect(shown(edits.makeInitial(sketch('a>b'), step(1)))).toMatch(/^Nothing would lead to .a/);
    expect([...edits.linkTargets(sketch('a>b b>c c>a'), transition(2), 'retarget')]).toEqual(['b', 'c']);
  });
});

describe('deleting', () => {
  test.each([
    ['a>b:in b>c:out', 'a>c:in'],
    ['a>b b>c:out', 'a>c:out'],
    ['a>b b>c:b.T=5', 'a>c'],
    ['a>b b>c b!d:high', 'a>c'],
    ['a>b b>c:x b>d:y', 'a>c:x a>d:y'],
    ['a>b:x a>d b>c:y', 'a>c:x a>d'],
  ])('b from %s leaves %s', (links, healed) => {
    expect(shown(edits.remove(sketch(links), [step(1)]))).toBe(healed);
  });

  test.each([
    ['a>b:in b>c:x b>d:y', /^The condition that leads to .b. would be lost/],
    ['a>b b>c:x b>d:B.X', /^A way out of .b. reads its .T or .X/],
  ])('b from %s is refused', (links, reason) => {
    expect(shown(edits.remove(sketch(links), [step(1)]))).toMatch(reason);
  });

  test('a timed hold that loops back goes once it has one way out', () => {
    const hold = sketch('a>b:hot b>a:cold b>c:b.T=5');
    expect(shown(edits.remove(hold, [step(1)]))).toMatch(/leave it one way out/);
    expect(shown(edits.remove(accepted(edits.remove(hold, [transition(1)])).document, [step(1)]))).toBe('a>c:hot');
  });

  test('the step above a bar needs another above it, whose condition a bare bar takes', () => {
    expect(shown(edits.remove(TOGETHER, [step(0)]))).toMatch(/^The bar below .a. needs a step above it/);
    const preceded = accepted(edits.insertStepBefore(TOGETHER, step(0))).document;
    expect(shown(edits.remove(preceded, [step(1)]))).toBe('b>d c>d d>e step_2=b:go step_2=c:go');
    const followed = accepted(edits.insertStep(TOGETHER, BAR)).document;
    expect(accepted(edits.remove(followed, [step(1)])).document).toEqual(TOGETHER);
  });

  test('says what else went', () => {
    expect(accepted(edits.remove(sketch('a>b b>c b!d:high'), [step(1)])).note).toMatch(
      /b.*d.*an interlock.*the condition high/,
    );
  });

  test('dissolves a divergence that is left with one branch', () => {
    expect(shown(edits.remove(TOGETHER, [step(1)]))).toBe('a>c:go c>d d>e');
    expect(shown(edits.remove(EITHER, [[...BAR, 'branches', 0]]))).toBe('a>c:high c>d');
    expect(shown(edits.remove(TOGETHER, [BAR]))).toBe('a>d:go d>e');
  });

  test('a transition never takes a step that has anything in it', () => {
    const document = phaseWith({
      ...chartIn(sketch('a>b')),
      steps: [{ name: 'a' }, { name: 'b', actionST: 'x := 1;' }],
    });
    expect(shown(edits.remove(document, [transition(0)]))).toMatch(/^This is the only way to/);
  });

  test('several steps takes a whole divergence', () => {
    expect(chartIn(accepted(edits.remove(TOGETHER, [0, 1, 2, 3].map(step))).document)).toEqual({
      initialStep: 'e',
      steps: [{ name: 'e' }],
    });
  });
});

describe('a cut', () => {
  test('of a guarded step, pasted back through text, gives the same phase', () => {
    const document = readDraft(readFileSync('examples/phases/charge-solvent.yaml', 'utf8')).document!;
    const { copied, edit } = accepted(edits.cut(document, [step(1)]));
    expect(chartIn(edit.document).steps.map(({ name }) => name)).toEqual(['open_inlet', 'shut_inlet', 'record']);
    const read = accepted(edits.readCopied(edits.writeCopied(copied)));
    expect(accepted(edits.paste(edit.document, step(0), read)).document).toEqual(document);
  });

  test.each([
    ['a>c a!b:high', /lose the interlock from .a/],
    ['a>b b>c c>b:again', /one way in.*from .c. to .b/],
    ['a>b b>c:x b>d:y', /one way out.*from .b. to .d/],
    ['a>b:full', /lose the way into .b/],
  ])('of b from %s is refused', (links, reason) => {
    expect(edits.cut(sketch(links), [step(1)])).toMatchObject({ ok: false, message: expect.stringMatching(reason) });
  });

  test('takes a divergence whole or not at all', () => {
    expect(edits.cut(TOGETHER, [0, 1, 2].map(step))).toMatchObject({ message: expect.stringMatching(/would split/) });
    expect(chartIn(accepted(edits.cut(TOGETHER, [0, 1, 2, 3].map(step))).edit.document).steps).toEqual([{ name: 'e' }]);
  });
});

describe('a copy', () => {
  test('keeps its interlock and its exit condition wherever it is pasted', () => {
    const copied = accepted(edits.copy(sketch('a>b a!s:high b>c:full b!s:high'), [step(1)]));
    expect(shown(edits.paste(sketch('a>s:in'), step(0), copied))).toBe('a>b:in b>s:full b!s:high');
    const elsewhere = edits.paste(sketch('a>c'), step(1), copied);
    expect(shown(elsewhere)).toBe('a>c c>b b>step_2:full b!s:high');
    expect(accepted(elsewhere).note).toMatch(/Fill in .s., added empty/);
  });

  test('of steps that were not linked keeps the condition of each', () => {
    expect(shown(edits.duplicate(sketch('a>b:x b>c c>d:y'), [step(0), step(2)]))).toBe(
      'a>b:x b>c c>a_2:y a_2>c_2:x c_2>d:y',
    );
  });

  test('takes the divergence among its steps', () => {
    expect(shown(edits.duplicate(TOGETHER, [0, 1, 2, 3].map(step)))).toBe(
      'b>d c>d d>a_2 b_2>d_2 c_2>d_2 d_2>e a=b:go a=c:go a_2=b_2:go a_2=c_2:go',
    );
  });

  test('goes through text whole, and its own references follow its new names', () => {
    const inner = { initialStep: 'wet', steps: [{ name: 'wet', actionST: "t := A.T + b.T; MESSAGE('a.T'); // a.T" }] };
    const document = phaseWith({
      ...chartIn(sketch('a>b')),
      steps: [{ name: 'a', timeoutOptOut: 'slow', subChart: inner }, { name: 'b' }],
    });
    const copied = accepted(edits.readCopied(edits.writeCopied(accepted(edits.copy(document, [step(0)])))));
    expect(getAt(accepted(edits.paste(document, step(1), copied)).document, step(2))).toEqual({
      name: 'a_2',
      timeoutOptOut: 'slow',
      subChart: {
        initialStep: 'wet_2',
        steps: [{ name: 'wet_2', actionST: "t := a_2.T + b.T; MESSAGE('a.T'); // a.T" }],
      },
    });
  });
});
