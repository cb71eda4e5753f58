/** Generated gestures, for properties of any sequence of edits. */
import fc from 'fast-check';
import { API_VERSION, type Chart, type Document, type FieldPath } from '../../documents/model.ts';
import type { Verdict } from '../../verdict.ts';
import { getAt } from '../edit.ts';
import * as edits from '../structure/index.ts';
import { waysOf } from '../structure/ways.ts';

export const ACTION = ['spec', 'actionChart'];

export function phaseWith(actionChart: Chart): Document {
  return { apiVersion: API_VERSION, kind: 'PhaseTemplate', metadata: { name: 'trial' }, spec: { actionChart } };
}

/** `steps` are some steps of the level that `at` is in. */
type Gesture = (document: Document, at: FieldPath, steps: FieldPath[]) => Verdict<edits.StructureEdit>;

function linking(kind: edits.LinkKind): Gesture {
  return (document, at, [to = []]) => edits.link(document, at, kind, String(getAt(document, [...to, 'name'])));
}

const GESTURES = {
  insert: edits.insertStep,
  before: edits.insertStepBefore,
  simultaneous: (document, at) => edits.addDivergence(document, at, 'Simultaneous'),
  selective: (document, at) => edits.addDivergence(document, at, 'Selective'),
  branch: edits.addBranch,
  flip: edits.flipDivergence,
  earlier: (document, at) => edits.moveBranch(document, at, 'earlier'),
  later: (document, at) => edits.moveBranch(document, at, 'later'),
  interlock: edits.addInterlock,
  interlockTo: linking('interlock'),
  connect: linking('transition'),
  retarget: linking('retarget'),
  initial: edits.makeInitial,
  subChart: edits.addSubChart,
  noSubChart: edits.removeSubChart,
  remove: (document, at) => edits.remove(document, [at]),
  removeSeveral: (document, _, steps) => edits.remove(document, steps),
  cut(document, _, steps) {
    const cut = edits.cut(document, steps);
    return cut.ok ? { ok: true, value: cut.value.edit } : cut;
  },
  duplicate: (document, _, steps) => edits.duplicate(document, steps),
  paste(document, at, steps) {
    const copied = edits.copy(document, steps);
    return copied.ok ? edits.paste(document, at, copied.value) : copied;
  },
} satisfies Record<string, Gesture>;

export interface GestureChoice {
  gesture: keyof typeof GESTURES;
  place: number;
  steps: number[];
}

export const gestureChoices: fc.Arbitrary<GestureChoice[]> = fc.array(
  fc.record({
    gesture: fc.constantFrom(...(Object.keys(GESTURES) as GestureChoice['gesture'][])),
    place: fc.nat(999),
    steps: fc.array(fc.nat(999), { minLength: 1, maxLength: 6 }),
  }),
  { minLength: 1, maxLength: 20, size: 'max' },
);

function placesIn(chart: Chart, path: FieldPath): FieldPath[] {
  return [
    path,
    ...waysOf(chart).map((way) => [...path, ...way.path]),
    ...(chart.divergences ?? []).map((_, index) => [...path, 'divergences', index]),
    ...chart.steps.flatMap(({ subChart }, index) => [
      [...path, 'steps', index],
      ...(subChart ? placesIn(subChart, [...path, 'steps', index, 'subChart']) : []),
    ]),
  ];
}

/** On the action chart or one of its sub-charts. */
export function makeGesture(
  document: Document,
  { gesture, place, steps }: GestureChoice,
): Verdict<edits.StructureEdit> {
  const places = placesIn(getAt(document, ACTION) as Chart, ACTION);
  const at = places[place % places.length]!;
  const { chart, path } = edits.siteOf(document, at)!;
  const chosen = [...new Set(steps.map((step) => step % Math.max(1, chart.steps.length)))];
  return GESTURES[gesture](
    document,
    at,
    chosen.map((index) => [...path, 'steps', index]),
  );
}
