/** A setting that a phase or a recipe can start from, worked out from its ST and from the units that are known. */
import { planUnit } from '../admission/index.ts';
import type { Piece } from '../admission/outline.ts';
import { outlinePhase } from '../admission/phase-outline.ts';
import type {
  Document,
  ParameterSpec,
  PhaseTemplate,
  Scalar,
  ScalarType,
  SimulatedService,
  Unit,
} from '../documents/model.ts';
import { zeroOf } from '../documents/scalar.ts';
import { bindParameters } from '../phase/index.ts';
import { findTag } from '../phase/tags.ts';
import type { UnitPlan } from '../simulation/index.ts';
import { checkSt } from '../st/index.ts';
import { planSubject, withoutBlanks, type Setting } from './set-up.ts';
import { partsOf, unitsAmong, type Subject } from './subjects.ts';

/** Long enough to cut the power while a call is under way. */
const UNKNOWN_SERVICE: SimulatedService = { after: '2s' };

/** The type of a tag that belongs to no unit. */
export function looseType(value: Scalar): ScalarType {
  if (typeof value === 'number') return 'REAL';
  return typeof value === 'boolean' ? 'BOOL' : 'STRING';
}

export function fittingUnits(subject: Subject, documents: readonly Document[]): Unit[] {
  return unitsAmong(documents).filter((unit) => planSubject(subject, documents, unit).ok);
}

/** How many problems the ST that uses a tag would have, were the tag of this type. */
type Misfits = (path: string, type: ScalarType) => number;

/** The tags and services that a phase's ST names. */
interface Needs {
  tags: string[];
  services: string[];
  /** It also works some names out as it runs, so any other may be needed too. */
  computed: boolean;
  misfits: Misfits;
}

function needsOf({ spec }: PhaseTemplate): Needs {
  const { outline, variables } = outlinePhase(spec);
  const source = { declarations: spec.functionsST ?? '', variables };
  const { facts } = checkSt({ ...source, pieces: outline.pieces, tag: () => ({ ok: true }) });
  const users = new Map<string, Set<Piece>>();
  const services = new Set<string>();
  let computed = false;
  for (const piece of outline.pieces) {
    for (const { builtin, constants } of facts[piece.id]?.uses ?? []) {
      const [first, second] = constants;
      if (builtin === 'READ' || builtin === 'WRITE') {
        if (typeof first === 'string') users.set(first, (users.get(first) ?? new Set()).add(piece));
        else computed = true;
      } else if (builtin === 'CALL_SERVICE' || builtin.startsWith('MTP_')) {
        if (typeof first === 'string' && typeof second === 'string') services.add(`${first}/${second}`);
        else computed = true;
      }
    }
  }
  const misfits: Misfits = (path, type) =>
    checkSt({
      ...source,
      pieces: [...(users.get(path) ?? [])],
      tag: (each) => (each === path ? { ok: true, type } : { ok: true }),
    }).problems.length;
  return { tags: [...users.keys()], services: [...services], computed, misfits };
}

function phasesOf(subject: Subject, documents: readonly Document[]): PhaseTemplate[] {
  return partsOf(subject, documents).filter((part) => part.kind === 'PhaseTemplate');
}

function together(all: readonly Needs[]): Needs {
  return {
    tags: [...new Set(all.flatMap(({ tags }) => tags))],
    services: [...new Set(all.flatMap(({ services }) => services))],
    computed: all.some(({ computed }) => computed),
    misfits: (path, type) =>
      all.reduce((sum, { tags, misfits }) => sum + (tags.includes(path) ? misfits(path, type) : 0), 0),
  };
}

function initialOn({ paths, tags }: UnitPlan, path: string): Scalar[] {
  const address = findTag(paths, path)?.address;
  return tags.flatMap((tag) => (tag.address === address ? [tag.initial] : []));
}

/** The first of `values` whose type suits the tag's use best. */
function bestValue(path: string, values: Scalar[], misfits: Misfits): Scalar {
  let best = { value: 0 as Scalar, problems: Infinity };
  for (const value of values) {
    const problems = best.problems === 0 ? Infinity : misfits(path, looseType(value));
    if (problems < best.problems) best = { value, problems };
  }
  return best.value;
}

function parameterValue(parameter: ParameterSpec, earlier: Setting['parameters']): Scalar | undefined {
  const { name, type, minValue, maxValue } = parameter;
  const given = Object.entries(earlier ?? {}).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];
  const standIns = parameter.default === undefined ? [zeroOf(type), minValue, maxValue] : [];
  return [given, ...standIns].find((value) => value !== undefined && bindParameters([parameter], { [name]: value }).ok);
}

/** Keeps whatever of `earlier` still fits the subject, and fills in what it needs besides. */
export function fitSetting(subject: Subject, documents: readonly Document[], earlier: Setting): Setting {
  const needs = together(phasesOf(subject, documents).map(needsOf));
  const unitPlans = unitsAmong(documents).map(planUnit);
  // On a unit, a tag that the phase does not name may still matter to the model.
  const keepsAll = needs.computed || earlier.unit !== undefined;
  const tags = new Map(Object.entries(earlier.tags ?? {}).filter(([path]) => keepsAll || needs.tags.includes(path)));
  for (const path of earlier.unit === undefined ? needs.tags : []) {
    const kept = tags.get(path);
    const likely = kept === undefined ? unitPlans.flatMap((unit) => initialOn(unit, path)) : [kept];
    tags.set(path, bestValue(path, [...likely, 0, false, ''], needs.misfits));
  }
  const simulated = new Map(
    unitPlans.flatMap(({ services }) => services.map(({ key, ...how }) => [key, how] as const)),
  );
  const services = new Map(
    Object.entries(earlier.services ?? {}).filter(([key]) => keepsAll || needs.services.includes(key)),
  );
  for (const key of needs.services) if (!services.has(key)) services.set(key, simulated.get(key) ?? UNKNOWN_SERVICE);
  const parameters = (subject.spec.parameters ?? []).flatMap((parameter) => {
    const value = parameterValue(parameter, earlier.parameters);
    return value === undefined ? [] : [[parameter.name, value] as const];
  });
  return withoutBlanks({
    ...earlier,
    parameters: Object.fromEntries(parameters),
    tags: Object.fromEntries(tags),
    services: Object.fromEntries(services),
  });
}

/** On the first unit that fits and has a model, if some phase has roles for a model to move. */
export function firstSetting(subject: Subject, documents: readonly Document[]): Setting {
  const hasRoles = phasesOf(subject, documents).some(({ spec }) => spec.cmRoles?.length);
  const candidates = hasRoles ? fittingUnits(subject, documents) : [];
  const modelled = candidates.find(({ spec }) => spec.simulation?.modelST !== undefined);
  return fitSetting(subject, documents, { unit: modelled?.metadata.name });
}
