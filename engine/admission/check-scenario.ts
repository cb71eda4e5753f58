import type { PhaseTemplate, ScenarioSpec } from '../documents/model.ts';
import { didYouMean, listOf, quote } from '../documents/spelling.ts';
import { checkSimulatedServices } from './check-services.ts';
import type { Review } from './review.ts';
import { outOfBounds, readTyped } from './typed-value.ts';

/** Parameter values are left in their declared type. */
export function checkScenario(spec: ScenarioSpec, review: Review): void {
  const { phases, units } = review.catalogue;
  if (spec.phase === undefined) return;
  checkReference('phase', 'PhaseTemplate', spec.phase, phases, review);
  if (spec.unit !== undefined) checkReference('unit', 'Unit', spec.unit, units, review);
  checkSimulatedServices(spec.services, ['spec', 'services'], review);
  const phase = phases.get(spec.phase);
  if (phase && !review.damage.at(['spec', 'parameters'])) checkParameters(spec.parameters ?? {}, phase, review);
}

function checkReference(
  field: string,
  kind: string,
  name: string,
  known: ReadonlyMap<string, unknown>,
  review: Review,
): void {
  if (known.has(name)) return;
  const hint = didYouMean(review.nearest(name, known.keys())) ?? 'Give the file that holds it along with this one.';
  review.report({
    code: 'unknown-template',
    message: `There is no ${kind} named ${quote(name)}`,
    hint,
    path: ['spec', field],
  });
}

function checkParameters(values: NonNullable<ScenarioSpec['parameters']>, phase: PhaseTemplate, review: Review): void {
  const code = 'parameter-mismatch';
  const declared = new Map((phase.spec.parameters ?? []).map((parameter) => [parameter.name.toLowerCase(), parameter]));
  const names = [...declared.values()].map(({ name }) => name);
  const given = new Set<string>();
  for (const [name, value] of Object.entries(values)) {
    const path = ['spec', 'parameters', name];
    const parameter = declared.get(name.toLowerCase());
    const meant = parameter?.name ?? review.nearest(name, names);
    if (meant !== undefined) given.add(meant);
    if (!parameter) {
      const hint = didYouMean(meant) ?? (names.length > 0 ? `It has ${listOf(names, 'and')}.` : undefined);
      review.report({
        code,
        message: `The phase ${quote(phase.metadata.name)} has no parameter ${quote(name)}`,
        hint,
        path,
      });
      continue;
    }
    const typed = readTyped(
      value,
      { type: parameter.type, path, subject: `The parameter ${quote(name)}`, code },
      review,
    );
    if (typed === undefined) continue;
    values[name] = typed;
    const excess = outOfBounds(parameter, typed);
    if (excess) review.report({ code, message: `The parameter ${quote(name)} is out of bounds: ${excess}`, path });
  }
  for (const { name, default: fallback } of declared.values()) {
    if (fallback !== undefined || given.has(name) || review.damage.mentions(name)) continue;
    const message = `The parameter ${quote(name)} has no default, and the scenario gives it no value`;
    review.report({ code, message, hint: 'Add it under parameters.', path: ['spec', 'parameters'] });
  }
}
