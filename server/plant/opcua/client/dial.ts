/** From an endpoint's address to a session: the choice of security, the server's certificate, and signing in. */
import { X509Certificate } from 'node:crypto';
import {
  MessageSecurityMode,
  OPCUAClient,
  SecurityPolicy,
  UserTokenType,
  type ClientSession,
  type EndpointDescription,
  type OPCUAClientOptions,
} from 'node-opcua';
import { LIMITS } from '../../../../engine/limits.ts';
import { messageOf } from '../../../failure.ts';
import { isTrusted, thumbprintOf } from '../../../jobs/opcua/trust-list.ts';
import { within } from '../deadline.ts';
import type { Dialled, Dialling } from '../wire.ts';
import { closeAbandoned } from './abandoned.ts';
import { certificateFile, identityIn } from './identity.ts';

/** The best first. The older ones rest on SHA-1. */
const POLICIES = [
  SecurityPolicy.Aes256_Sha256_RsaPss,
  SecurityPolicy.Aes128_Sha256_RsaOaep,
  SecurityPolicy.Basic256Sha256,
];
/** Short, because this is how long a server keeps the session of a process that was killed. */
const SESSION_MS = 20_000;

type Refused = Extract<Dialled, { ok: false }>;
export type Reached = Extract<Dialled, { ok: true }> & { client: OPCUAClient; session: ClientSession };

export async function dial(dialling: Dialling): Promise<Reached | Refused> {
  const { dataFolder, connection, password = '' } = dialling;
  const { endpoint: url, security = 'SignAndEncrypt', user } = connection;
  const inTime = <Result>(work: Promise<Result>): Promise<Result> =>
    within(LIMITS.equipmentReplyMs, `it did not answer within ${LIMITS.equipmentReplyMs / 1_000} s`, work);
  let client: OPCUAClient | undefined;
  let kept = false;
  try {
    const options: OPCUAClientOptions = {
      applicationName: 'Phaseline',
      clientName: 'Phaseline ',
      certificateKeyPairProvider: await identityIn(dataFolder),
      // Its own reconnection would keep namespace indexes, and send again what was asked for before the loss.
      connectionStrategy: { maxRetry: 0 },
      // Servers announce themselves under names that only they can resolve.
      endpointMustExist: false,
      keepPendingSessionsOnDisconnect: true,
      requestedSessionTimeout: SESSION_MS,
    };
    client = OPCUAClient.create(options);
    await inTime(client.connect(url));
    const offered = await inTime(client.getEndpoints());
    const endpoint = choose(offered, MessageSecurityMode[security]);
    if (!endpoint) {
      const offers = [...new Set(offered.map(securityOf))].join(', ');
      return { ok: false, problem: `${url} does not offer security ${security} in a usable form. It offers ${offers}` };
    }
    if (security !== 'None') {
      const doubt = await doubtOf(new X509Certificate(endpoint.serverCertificate), dialling);
      if (doubt) return doubt;
      void client.disconnect();
      const { securityMode, securityPolicyUri, serverCertificate } = endpoint;
      const securityPolicy = securityPolicyUri ?? undefined;
      client = OPCUAClient.create({ ...options, securityMode, securityPolicy, serverCertificate });
      await inTime(client.connect(url)).catch((cause: unknown) => {
        throw new Error(`BadSecurityChecksFailed`, { cause });
      });
    }
    await closeAbandoned(client, connection);
    const session = await inTime(
      client.createSession(
        user === undefined
          ? { type: UserTokenType.Anonymous }
          : { type: UserTokenType.UserName, userName: user, password },
      ),
    );
    kept = true;
    const server = endpoint.server.applicationName.text ?? url;
    return { ok: true, client, session, server, security: securityOf(endpoint) };
  } catch (error) {
    return explain(messageOf(error), dialling);
  } finally {
    if (!kept) void client?.disconnect();
  }
}

function choose(offered: EndpointDescription[], mode: MessageSecurityMode): EndpointDescription | undefined {
  const policies: string[] = mode === MessageSecurityMode.None ? [SecurityPolicy.None] : POLICIES;
  return policies
    .map((policy) => offered.find((each) => each.securityMode === mode && each.securityPolicyUri === policy))
    .find((each) => each !== undefined);
}

function securityOf({ securityMode, securityPolicyUri }: EndpointDescription): string {
  const mode = MessageSecurityMode[securityMode];
  return securityMode === MessageSecurityMode.None ? mode : `${mode} (${securityPolicyUri?.split('#').at(-1)})`;
}

async function doubtOf(shown: X509Certificate, { dataFolder, connection }: Dialling): Promise<Refused | undefined> {
  const whose = `The certificate of ${connection.endpoint}`;
  if (!(await isTrusted(dataFolder, shown))) {
    const certificate = thumbprintOf(shown);
    const advice = `If the equipment shows the same thumbprint, run: phaseline opcua trust ${certificate}`;
    return { ok: false, problem: `${whose} is not trusted. ${advice}`, certificate };
  }
  if (Date.parse(shown.validTo) < Date.now()) return { ok: false, problem: `${whose} expired on ${shown.validTo}` };
  return undefined;
}

function explain(message: string, { dataFolder, connection }: Dialling): Refused {
  const { endpoint, user } = connection;
  if (/BadUserAccessDenied|BadIdentityToken|user token policy/.test(message)) {
    const problem =
      user === undefined
        ? `${endpoint} lets nobody in without a user. Give the connection a user and a passwordSecret`
        : `${endpoint} refused the user ${user} or the password`;
    return { ok: false, problem, signInRefused: true };
  }
  const causes: [RegExp, string][] = [
    [/ECONNREFUSED/, 'nothing listens there'],
    [/ENOTFOUND|EAI_AGAIN/, 'the host name is not known'],
    [/EHOSTUNREACH|ENETUNREACH/, 'there is no route to it'],
    [/BadTooManySessions/, 'it has no session to spare'],
    [
      /BadSecurityChecksFailed|BadCertificate/,
      `it refused a secure connection. Have it trust the certificate ${certificateFile(dataFolder)}`,
    ],
  ];
  const cause = causes.find(([sign]) => sign.test(message))?.[1] ?? message.replace(/\s+/g, ' ').trim();
  return { ok: false, problem: `Cannot connect to ${endpoint}: ${cause}` };
}
