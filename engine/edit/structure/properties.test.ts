import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkDocument } from '../../admission/check-document.ts';
import type { Chart, Document, FieldPath } from '../../documents/model.ts';
import { SCHEMAS } from '../../documents/schemas.ts';
import { layoutChart } from '../layout/index.ts';
import { getAt } from '../edit.ts';
import { draftCharts, structuredCharts } from '../testing/charts.ts';
import { flaws } from '../testing/drawing.ts';
import { ACTION, gestureChoices, makeGesture, phaseWith } from '../testing/gestures.ts';
import { cut, link, linkTargets, paste } from './index.ts';

const SEEDED = { seed: 61131, numRuns: 120 };
const STRUCTURE_ERRORS =
  /^(?:initial-step|unknown-step|duplicate-|unreachable|invalid-step|divergence|interlock-priority|limit)/;
const smallCharts = structuredCharts.filter(({ steps }) => steps.length < 25);

function frozen<Value>(value: Value): Value {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

function structureErrors(document: Document): string[] {
  return checkDocument(document, []).flatMap(({ code, message }) => (STRUCTURE_ERRORS.test(code) ? message : []));
}

function chartIn(document: Document): Chart {
  return getAt(document, ACTION) as Chart;
}

test('whatever is offered keeps a sound chart sound, and draws without overlap', { timeout: 60_000 }, () => {
  let made = 0;
  fc.assert(
    fc.property(smallCharts, gestureChoices, (chart, choices) => {
      let document = phaseWith(chart);
      for (const choice of choices) {
        const verdict = makeGesture(frozen(document), choice);
        if (!verdict.ok) continue;
        made++;
        document = verdict.value.document;
        expect(SCHEMAS.PhaseTemplate.safeParse(document).error).toBeUndefined();
        expect(structureErrors(document)).toEqual([]);
        expect(getAt(document, verdict.value.select ?? [])).toBeDefined();
      }
      expect(flaws(layoutChart(chartIn(document)))).toEqual([]);
    }),
    SEEDED,
  );
  expect(made).toBeGreaterThan(3 * SEEDED.numRuns);
});

test('a half-finished draft stays within the schema', { timeout: 60_000 }, () => {
  const drafts = draftCharts.map(phaseWith).filter((document) => SCHEMAS.PhaseTemplate.safeParse(document).success);
  fc.assert(
    fc.property(drafts, gestureChoices, (draft, choices) => {
      let document = draft;
      for (const choice of choices) {
        const verdict = makeGesture(frozen(document), choice);
        if (verdict.ok) document = verdict.value.document;
        expect(SCHEMAS.PhaseTemplate.safeParse(document).error).toBeUndefined();
      }
    }),
    SEEDED,
  );
});

test('every target that is lit is accepted', { timeout: 60_000 }, () => {
  const kinds = fc.constantFrom('transition' as const, 'interlock' as const, 'retarget' as const);
  fc.assert(
    fc.property(smallCharts, kinds, (chart, kind) => {
      const document = phaseWith(chart);
      for (const { path } of layoutChart(chart).elements.values()) {
        const at: FieldPath = [...ACTION, ...path];
        const refused = [...linkTargets(document, at, kind)].filter((to) => !link(document, at, kind, to).ok);
        expect({ path, refused }).toEqual({ path, refused: [] });
      }
    }),
    SEEDED,
  );
});

/** Only the order of one step's links of one priority has a meaning. */
function meaningOf({ initialStep, steps, transitions = [], divergences = [] }: Chart): Chart {
  const byFrom = (a: { from: string }, b: { from: string }): number => a.from.localeCompare(b.from);
  return {
    initialStep,
    steps: steps.toSorted((a, b) => a.name.localeCompare(b.name)),
    transitions: transitions.toSorted((a, b) => byFrom(a, b) || (a.priority ?? 0) - (b.priority ?? 0)),
    divergences: divergences.toSorted(byFrom),
  };
}

test('a cut that is pasted back gives the same chart', { timeout: 60_000 }, () => {
  let made = 0;
  fc.assert(
    fc.property(smallCharts, fc.integer({ min: 1, max: 5 }), (chart, length) => {
      const paths = chart.steps.map((_, index) => [...ACTION, 'steps', index]);
      for (const first of paths.keys()) {
        const verdict = cut(frozen(phaseWith(chart)), paths.slice(first, first + length));
        if (!verdict.ok || verdict.value.copied.initialStep === chart.initialStep) continue;
        made++;
        const { copied, edit } = verdict.value;
        const pasted = paste(edit.document, edit.select ?? [], copied);
        expect(pasted.ok ? meaningOf(chartIn(pasted.value.document)) : pasted).toEqual(meaningOf(chart));
      }
    }),
    SEEDED,
  );
  expect(made).toBeGreaterThan(SEEDED.numRuns / 2);
});
