/** Whether what a phase uses can be reached on the units as they are connected. */
import type { Scalar, Unit, UnitService } from '../documents/model.ts';
import { listOf, quote } from '../documents/spelling.ts';
import { mtpVariables, PROCEDURE } from '../mtp/index.ts';
import type { Equipment, TagBinding } from '../phase/plan.ts';
import { findTag } from '../phase/tags.ts';
import type { UnitPlan } from '../simulation/plan.ts';
import type { BuiltinUse } from '../st/index.ts';
import { endpointFlaw, nodeIdFlaw } from './check-connection.ts';
import { planUnit, safeStateUses } from './plan-unit.ts';

const WAYS = { simulated: 'is simulated', direct: 'is connected directly', edge: 'is behind an edge runtime' };

export function realityOf({ spec: { connection } }: Unit): Equipment['real'] {
  return connection && (connection.edge ? 'edge' : 'direct');
}

/** The paths that `READ` and `WRITE` are given as literals. */
export function tagPathsOf(uses: readonly BuiltinUse[]): string[] {
  const paths = uses.flatMap(({ builtin, constants: [path] }) =>
    (builtin === 'READ' || builtin === 'WRITE') && typeof path === 'string' ? [path] : [],
  );
  return [...new Set(paths)];
}

export function addressesOf(uses: readonly BuiltinUse[], tags: TagBinding[]): string[] {
  return tagPathsOf(uses).flatMap((path) => findTag(tags, path)?.address ?? []);
}

export interface ServiceUse {
  unit: string;
  service: string;
  isMtp: boolean;
  /** Of an `MTP_SET`. */
  parameter: Scalar | undefined;
}

/** Those whose unit and service are literals. */
export function serviceUsesOf(uses: readonly BuiltinUse[]): ServiceUse[] {
  return uses.flatMap(({ builtin, constants: [unit, service, third] }) => {
    const isMtp = builtin.startsWith('MTP_');
    if ((!isMtp && builtin !== 'CALL_SERVICE') || typeof unit !== 'string' || typeof service !== 'string') return [];
    return [{ unit, service, isMtp, parameter: builtin === 'MTP_SET' ? third : undefined }];
  });
}

/** A simulated unit need not declare its services, since a scenario may stand in for them. */
export function serviceMismatch({ unit, service, isMtp, parameter }: ServiceUse, { spec }: Unit): string | undefined {
  const offer = spec.services?.find(({ name }) => name === service);
  if (!offer) return spec.connection && `The unit ${quote(unit)} has no service ${quote(service)}`;
  const subject = `The service ${quote(service)} of ${quote(unit)}`;
  if (!offer.mtp) return isMtp ? spec.connection && `${subject} is a method, which only CALL_SERVICE calls` : undefined;
  if (!isMtp) return `${subject} is an MTP service, which takes MTP_COMMAND and not CALL_SERVICE`;
  if (typeof parameter !== 'string' || parameter === PROCEDURE) return undefined;
  return Object.hasOwn(offer.mtp.parameters ?? {}, parameter)
    ? undefined
    : `${subject} has no parameter ${quote(parameter)}`;
}

export function mixMismatch(units: readonly Unit[]): string | undefined {
  if (new Set(units.map(realityOf)).size < 2) return undefined;
  const ways = units.map((unit) => `${quote(unit.metadata.name)} ${WAYS[realityOf(unit) ?? 'simulated']}`);
  return `A phase's units must all be reached in the same way, but ${listOf(ways, 'and')}`;
}

/** What stands between a phase and the nodes of one unit. With `addresses`, the phase acquires the unit. */
export function* nodeMismatches(
  unit: Unit,
  addresses: readonly string[] | null,
  uses: readonly ServiceUse[],
): Generator<string> {
  const { connection } = unit.spec;
  if (!connection) return;
  const plan = planUnit(unit);
  const flaw = endpointFlaw(connection.endpoint);
  if (flaw) yield `The unit ${quote(plan.name)} cannot be connected. ${flaw.message}`;
  const used = new Set(addresses && [...addresses, ...addressesOf(safeStateUses(unit), plan.paths)]);
  for (const { address, path, nodeId } of plan.tags)
    if (used.has(address)) yield* unusable(`The tag ${quote(path)}`, plan, 'nodeId', nodeId);
  for (const offer of plan.offers)
    if (uses.some((use) => use.unit === plan.name && use.service === offer.name)) yield* serviceNodes(offer, plan);
}

function* serviceNodes(offer: UnitService, plan: UnitPlan): Generator<string> {
  const subject = `The service ${quote(offer.name)}`;
  const needsObject =
    !offer.mtp || mtpVariables(offer).some(({ name, nodeId }) => !nodeId && name !== 'ProcParamApplyExt');
  if (needsObject) yield* unusable(subject, plan, 'objectId', offer.objectId);
  if (!offer.mtp) yield* unusable(subject, plan, 'methodId', offer.methodId);
}

function unusable(subject: string, { name }: UnitPlan, field: string, nodeId: string | undefined): string[] {
  if (nodeId === undefined) return [`${subject} of ${quote(name)} has no ${field}`];
  const flaw = nodeIdFlaw(nodeId);
  return flaw ? [`${subject} of ${quote(name)}: ${flaw.message}${flaw.hint ? `. ${flaw.hint}` : ''}`] : [];
}
