/** How a unit is reached: its endpoint, its credentials and its node ids. */
import type { FieldPath, Unit, UnitConnection, UnitService } from '../documents/model.ts';
import type { Finding } from '../documents/problem.ts';
import { didYouMean, listOf, quote } from '../documents/spelling.ts';
import { MTP_CONTROL_NAMES, PROCEDURE } from '../mtp/index.ts';
import type { Review } from './review.ts';

type Flaw = Omit<Finding, 'code'>;
type Wording = Omit<Flaw, 'path'>;

const ENDPOINT = /^opc\.tcp:\/\/(?:\[[\da-f:.]+\]|[^\s:/[\]]+)(?::(\d+))?(?:\/\S*)?$/i;
/** Also where the password holds a `/`, so that what follows the `:` is no port. */
const CREDENTIALS = /^[^/]*\/\/(?:[^/]*|[^/:[]*:(?!\d+\/).*)@/;
const NODE_ID =
  /^(?:nsu=[^;]+;|ns=0;)?(?:i=\d{1,10}|s=.+|g=[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}|b=[\w+/]+=*)$/;
const SECRET_NAME = /^\w[\w.-]*$/;

/** The endpoint is never quoted, as it may hold a password. */
export function endpointFlaw(endpoint: string): Wording | undefined {
  if (CREDENTIALS.test(endpoint))
    return { message: 'An endpoint takes no user or password', hint: 'Write user and passwordSecret beside it.' };
  const match = ENDPOINT.exec(endpoint);
  if (!match) return { message: 'An endpoint must be an address such as opc.tcp://plc:4840' };
  const port = Number(match[1] ?? 4_840);
  return port < 1 || port > 65_535 ? { message: "An endpoint's port must be from 1 to 65535" } : undefined;
}

export function nodeIdFlaw(nodeId: string): Wording | undefined {
  if (NODE_ID.test(nodeId)) return undefined;
  const identifier = /^ns=\d+;(.+)$/.exec(nodeId)?.[1];
  if (identifier === undefined)
    return { message: `${quote(nodeId)} is not a node id such as nsu=urn:plant;s=P301.Run` };
  return {
    message: `${quote(nodeId)} names its namespace by an index, which may change when the server restarts`,
    hint: `Write nsu=URI;${identifier}, with the URI of that namespace.`,
  };
}

function* connectionFlaws({ endpoint, user, passwordSecret, namespace }: UnitConnection): Generator<Flaw> {
  const at = (field: string): FieldPath => ['spec', 'connection', field];
  const flaw = endpointFlaw(endpoint);
  if (flaw) yield { ...flaw, path: at('endpoint') };
  if (passwordSecret !== undefined && !SECRET_NAME.test(passwordSecret)) {
    const message = 'passwordSecret must be the name of a secret, in letters, digits, "-", "_" and "."';
    yield { message, hint: 'It is neither the password nor a path.', path: at('passwordSecret') };
  } else if (passwordSecret !== undefined && user === undefined)
    yield { message: 'A passwordSecret needs a user', path: at('passwordSecret') };
  if (namespace !== undefined && /^\d+$|;|^nsu?=/.test(namespace))
    yield { message: 'namespace must be a URI such as urn:plant, without ";"', path: at('namespace') };
}

function* nodeIdsOf({ spec }: Unit): Generator<[nodeId: string | undefined, path: FieldPath]> {
  for (const [index, { tags }] of (spec.controlModules ?? []).entries())
    for (const [name, { nodeId }] of Object.entries(tags))
      yield [nodeId, ['spec', 'controlModules', index, 'tags', name, 'nodeId']];
  for (const [index, { objectId, methodId, mtp }] of (spec.services ?? []).entries()) {
    const path = ['spec', 'services', index];
    yield [objectId, [...path, 'objectId']];
    yield [methodId, [...path, 'methodId']];
    for (const [name, nodeId] of Object.entries(mtp?.nodes ?? {})) yield [nodeId, [...path, 'mtp', 'nodes', name]];
    for (const [name, { nodeId }] of Object.entries(mtp?.parameters ?? {}))
      yield [nodeId, [...path, 'mtp', 'parameters', name, 'nodeId']];
  }
}

function* mtpFlaws({ mtp, methodId }: UnitService, path: FieldPath, review: Review): Generator<Flaw> {
  if (!mtp) return;
  if (methodId !== undefined)
    yield {
      message: 'A service is either a method or an MTP service',
      hint: 'Remove methodId or mtp.',
      path: [...path, 'methodId'],
    };
  if (Object.hasOwn(mtp.parameters ?? {}, PROCEDURE)) {
    const message = `No parameter can be called ${PROCEDURE}, as MTP_SET selects the procedure by that name`;
    yield { message, hint: 'Give it another name and a nodeId.', path: [...path, 'mtp', 'parameters', PROCEDURE] };
  }
  for (const name of Object.keys(mtp.nodes ?? {}).filter((each) => !MTP_CONTROL_NAMES.includes(each))) {
    const hint =
      didYouMean(review.nearest(name, MTP_CONTROL_NAMES)) ?? `Those are ${listOf(MTP_CONTROL_NAMES, 'and')}.`;
    yield {
      message: `${quote(name)} is not a variable of the MTP handshake`,
      hint,
      path: [...path, 'mtp', 'nodes', name],
    };
  }
}

/** Any text once served as an endpoint or a node id. A unit that uses none of the later fields must stay valid. */
function predatesDrivers({ spec: { connection, services = [] } }: Unit): boolean {
  const fields = Object.keys(connection ?? {});
  return fields.every((field) => field === 'endpoint' || field === 'security') && !services.some(({ mtp }) => mtp);
}

export function checkConnection(unit: Unit, review: Review): void {
  const { connection, services = [] } = unit.spec;
  // A password in a document is refused whatever its age.
  const isStrict = !predatesDrivers(unit) || CREDENTIALS.test(connection?.endpoint ?? '');
  const report = (code: Finding['code'], flaw: Flaw): void => {
    if (isStrict || connection) review.report({ code: isStrict ? code : 'not-connectable', ...flaw });
  };
  for (const flaw of connection ? connectionFlaws(connection) : []) report('invalid-connection', flaw);
  for (const [index, service] of services.entries())
    for (const flaw of mtpFlaws(service, ['spec', 'services', index], review)) report('invalid-service', flaw);
  for (const [nodeId, path] of nodeIdsOf(unit)) {
    const flaw = nodeId === undefined ? undefined : nodeIdFlaw(nodeId);
    if (flaw) report('invalid-node-id', { ...flaw, path });
  }
}
