import { SUBJECT_KINDS } from '../documents/levels.ts';
import type { ScenarioSpec } from '../documents/model.ts';
import { checkReference } from './check-reference.ts';
import { checkSimulatedServices } from './check-services.ts';
import { checkValues } from './check-values.ts';
import type { Review } from './review.ts';

type SubjectKind = (typeof SUBJECT_KINDS)['phase' | 'recipe'][number];

export function checkScenario(spec: ScenarioSpec, review: Review): void {
  const { phase, recipe, unit } = spec;
  if (unit !== undefined) checkReference({ kind: 'Unit', name: unit }, ['spec', 'unit'], review);
  checkSimulatedServices(spec.services, ['spec', 'services'], review);
  if (phase !== undefined && recipe !== undefined) {
    const message = 'A scenario runs a phase or a recipe, and this one names both';
    review.report({ code: 'schema', message, hint: 'Keep one of them.', path: ['spec', 'recipe'], inKey: true });
  } else if (recipe !== undefined) checkSubject('recipe', recipe, spec, review);
  else if (phase !== undefined) {
    checkSubject('phase', phase, spec, review);
    refuseChildren(spec, review);
  } else if (!review.damage.directlyIn(['spec'])) {
    const message = 'The field "phase" or "recipe" is missing';
    review.report({ code: 'schema', message, hint: 'Name what the scenario runs.', path: ['spec', 'phase'] });
  }
}

function checkSubject(field: 'phase' | 'recipe', name: string, spec: ScenarioSpec, review: Review): void {
  const kinds: readonly SubjectKind[] = SUBJECT_KINDS[field];
  const kind = kinds.find((each) => review.catalogue.of(each).has(name)) ?? SUBJECT_KINDS[field][0];
  checkReference(
    { kind, name },
    ['spec', field],
    review,
    (other) => `Write ${other === 'PhaseTemplate' ? 'phase' : 'recipe'}: ${name}.`,
  );
  const subject = review.catalogue.of(kind).get(name);
  if (subject && !review.damage.at(['spec', 'parameters']))
    checkValues({ name: 'the scenario', path: ['spec'], values: spec.parameters }, subject, review);
}

function refuseChildren({ script }: ScenarioSpec, review: Review): void {
  for (const [index, verb] of script.entries()) {
    if (!('expect' in verb) || !verb.expect.children) continue;
    review.report({
      code: 'schema',
      message: 'Only a recipe has children, and this scenario runs a phase',
      hint: "For a phase's steps, write active.",
      path: ['spec', 'script', index, 'expect', 'children'],
    });
  }
}
