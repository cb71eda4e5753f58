import type { Chart, ControlModule, FieldPath, Unit, UnitSpec } from '../documents/model.ts';
import { didYouMean, quote } from '../documents/spelling.ts';
import { BUILTIN_TRAITS, type StProblem, type TagLookup } from '../st/index.ts';
import { checkChart, checkChartSize, checkInterlocks } from './check-chart.ts';
import { checkConnection } from './check-connection.ts';
import { checkSimulatedServices } from './check-services.ts';
import { checkPieces } from './check-st.ts';
import { checkUnique } from './check-unique.ts';
import { lookUpTag, modulesOf, ownNames, roleOf, roleTarget } from './equipment.ts';
import type { Review } from './review.ts';
import { readTyped } from './typed-value.ts';
import { anyWritable, MODEL_VARIABLES, outlineModel, outlineSafeState } from './unit-outline.ts';
import { edgeHint } from './warn-safe-state.ts';

type Lookup = (path: string) => TagLookup;

/** Initial values are left in their declared type. */
export function checkUnit(unit: Unit, review: Review): void {
  const { controlModules = [], services = [], safeStateChart, simulation } = unit.spec;
  checkBacking(unit.spec, review);
  checkConnection(unit, review);
  const named = (field: string, what: string) => (item: { name: string }, index: number) => ({
    name: item.name,
    path: ['spec', field, index, 'name'],
    what,
  });
  checkUnique(controlModules.map(named('controlModules', 'a control module')), review);
  checkUnique(services.map(named('services', 'a service')), review);
  const doubtful = new Set(
    controlModules.filter((module, index) => !checkModule(module, ['spec', 'controlModules', index], review)),
  );
  checkRoles(unit, review);
  checkSimulatedServices(simulation?.services, ['spec', 'simulation', 'services'], review);
  const tag = ownTags(unit, doubtful, review);
  if (safeStateChart) checkSafeState(safeStateChart, tag, review);
  if (simulation?.modelST !== undefined) checkModel(simulation.modelST, tag, review);
}

function checkBacking({ connection, simulation }: UnitSpec, review: Review): void {
  if (connection && simulation) {
    const message = 'A unit has either a connection or a simulation, and this one has both';
    review.report({ code: 'schema', message, hint: 'Remove one of them.', path: ['spec', 'simulation'] });
  } else if (!connection && !simulation && !review.damage.at(['spec', 'connection'])) {
    const hint = 'Write simulation: {} for a unit that only remembers what is written to it.';
    review.report({
      code: 'schema',
      message: 'A unit needs either a connection or a simulation',
      hint,
      path: ['spec', 'simulation'],
    });
  }
}

/** True when its tags and its default tag are as the author meant them. */
function checkModule(module: ControlModule, path: FieldPath, review: Review): boolean {
  for (const [name, tag] of Object.entries(module.tags)) {
    const tagPath = [...path, 'tags', name];
    if (tag.initial === '' && tag.type !== 'STRING') delete tag.initial;
    if (tag.initial === undefined || review.damage.at([...tagPath, 'type'])) continue;
    const subject = `The initial value of ${quote(name)}`;
    tag.initial =
      readTyped(tag.initial, { type: tag.type, path: [...tagPath, 'initial'], subject, code: 'schema' }, review) ??
      tag.initial;
  }
  const { defaultTag } = module;
  if (defaultTag === undefined || Object.hasOwn(module.tags, defaultTag)) return !review.damage.within(path);
  if (!review.damage.mentions(defaultTag) && !review.damage.at([...path, 'tags'])) {
    review.report({
      code: 'schema',
      message: `The defaultTag ${quote(defaultTag)} is not a tag of the module ${quote(module.name)}`,
      hint: didYouMean(review.nearest(defaultTag, Object.keys(module.tags))),
      path: [...path, 'defaultTag'],
    });
  }
  return false;
}

/** A unit that is not at hand may be added later, so a role into it is checked when a phase is created. */
function checkRoles(unit: Unit, review: Review): void {
  for (const [role, written] of Object.entries(unit.spec.cmRoles ?? {})) {
    const path = ['spec', 'cmRoles', role];
    const target = roleTarget(unit, written);
    if (!/^(?:[^/\s]+\/)?[^/]+$/.test(written)) {
      review.report({
        code: 'schema',
        message: `A role names a module or other-unit/module, not ${quote(written)}`,
        path,
      });
      continue;
    }
    const owner = target.unit === unit.metadata.name ? unit : review.catalogue.of('Unit').get(target.unit);
    if (
      !owner ||
      modulesOf(owner).has(target.module) ||
      modulesOf(owner).has('') ||
      review.damage.mentions(target.module)
    )
      continue;
    review.report({
      code: 'unknown-role',
      message: `The role ${quote(role)} names ${quote(target.module)}, which is not a control module of ${quote(target.unit)}`,
      hint: didYouMean(review.nearest(target.module, modulesOf(owner).keys())),
      path,
    });
  }
}

function ownTags(unit: Unit, doubtful: ReadonlySet<ControlModule>, review: Review): Lookup {
  const names = ownNames(unit);
  const roles = new Map(Object.entries(unit.spec.cmRoles ?? {}));
  return (path) => {
    const first = roleOf(path);
    const [placed, target] = [names.get(first), roles.get(first)];
    if (placed)
      return doubtful.has(placed.module)
        ? { ok: true }
        : lookUpTag(path, placed, (word, known) => review.nearest(word, known));
    if (target !== undefined && roleTarget(unit, target).unit !== unit.metadata.name) {
      return {
        ok: false,
        message: `The role ${quote(first)} reaches into another unit, and a unit's own ST may use only its own tags`,
      };
    }
    if (target !== undefined || names.has('') || review.damage.mentions(first)) return { ok: true };
    const meant = review.nearest(first, names.keys());
    return {
      ok: false,
      message: `${quote(first)} is neither a role nor a control module of this unit`,
      hint: didYouMean(meant),
      ...(meant !== undefined && { nearest: meant + path.slice(first.length) }),
    };
  };
}

/** `STEP_ACTIVE` is refused here like any other builtin, and not for where it stands. */
function rewordStepActive(problem: StProblem): StProblem {
  if (problem.code !== 'step-active-in-action-chart') return problem;
  const message = "A unit's own ST cannot call STEP_ACTIVE, because it runs without any phase";
  return { piece: problem.piece, span: problem.span, code: 'builtin-not-edge-safe', message };
}

function checkSafeState(safeStateChart: Chart, tag: Lookup, review: Review): void {
  if (!checkChartSize(safeStateChart, ['spec', 'safeStateChart'], review)) return;
  const { outline, chart } = outlineSafeState(safeStateChart);
  for (const name of checkChart(chart, review)) review.damage.addWords(name);
  const st = checkPieces(
    { declarations: '', variables: [], pieces: outline.pieces, tag, reword: rewordStepActive },
    review,
  );
  checkInterlocks(chart, st, review);
  for (const piece of outline.pieces) {
    for (const { builtin, span } of st.uses(piece)) {
      const { edgeSafe, effect, waits } = BUILTIN_TRAITS[builtin];
      // In a condition, the checker has refused it already.
      if (edgeSafe || (piece.kind === 'condition' && (effect || waits))) continue;
      const message = `A safeStateChart may call only READ, WRITE and MESSAGE, because it runs on the unit alone; this calls ${builtin}`;
      review.report({ code: 'builtin-not-edge-safe', message, hint: edgeHint(builtin), path: piece.path, span });
    }
  }
}

function checkModel(modelST: string, tag: Lookup, review: Review): void {
  const { pieces } = outlineModel(modelST);
  const st = checkPieces(
    { declarations: '', variables: MODEL_VARIABLES, pieces, tag: anyWritable(tag), reword: rewordStepActive },
    review,
  );
  for (const piece of pieces) {
    for (const { builtin, span } of st.uses(piece)) {
      if (builtin === 'READ' || builtin === 'WRITE' || builtin === 'MTP_STATE') continue;
      const message = `modelST may call only READ, WRITE and MTP_STATE, because it runs to its end on every scan; this calls ${builtin}`;
      const hint = builtin === 'WAIT' ? 'Add up SCAN_SECONDS instead.' : undefined;
      review.report({ code: 'builtin-not-edge-safe', message, hint, path: piece.path, span });
    }
  }
}
