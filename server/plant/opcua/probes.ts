/** The unit editor's looks at a server. It polls, so a session is kept for a little while after each. */
import type { UnitConnection } from '../../../engine/documents/model.ts';
import { LIMITS } from '../../../engine/limits.ts';
import { messageOf } from '../../failure.ts';
import type { NodeView, ProbeAnswer, ProbeRequest } from '../../protocol/equipment.ts';
import type { Dialler } from './dialler.ts';
import type { Link } from './link.ts';
import { readingOf, tagTypeOf } from './values.ts';
import type { Dialled, FoundNode } from './wire.ts';

const KEEP_MS = 10_000;
/** A full page of nodes takes a small controller many reads. */
const LOOK_MS = 20_000;

interface Kept {
  link: Link;
  dialled: Promise<Dialled>;
  users: number;
  idle?: NodeJS.Timeout;
}

export class Probes {
  readonly #dialler: Dialler;
  readonly #kept = new Map<string, Kept>();

  constructor(dialler: Dialler) {
    this.#dialler = dialler;
  }

  async probe({ connection, browse, read = [] }: ProbeRequest, approved: boolean): Promise<ProbeAnswer> {
    if (read.length > LIMITS.probeNodes) return refused(`At most ${LIMITS.probeNodes} nodes can be read at once`);
    // With security, nothing is sent to a server that is not in the trust list. Without, nothing shows who listens.
    if (connection.passwordSecret !== undefined && connection.security === 'None' && !approved) {
      return refused(
        'With security None, a password is sent only to the endpoint of an approved unit. ' +
          'Choose SignAndEncrypt, or have the unit approved first',
      );
    }
    const kept = this.#keep(connection);
    if (!kept) return refused(`${LIMITS.probeSessions} other servers are being looked at. Try again in a moment`);
    const { link } = kept;
    kept.users++;
    clearTimeout(kept.idle);
    try {
      const dialled = await kept.dialled;
      if (!dialled.ok) return { ok: false, problem: dialled.problem, certificate: dialled.certificate };
      // A kept session proves nothing until the server has answered again.
      await link.ask('survey');
      const listed =
        browse === undefined ? { children: [], more: false } : await link.askWithin(LOOK_MS, 'browse', browse);
      if ('problem' in listed) return refused(`Cannot browse: ${listed.problem}`);
      const nodes = await link.askWithin(LOOK_MS, 'describe', read);
      return { ...dialled, children: listed.children.map(viewOf), more: listed.more, nodes: nodes.map(viewOf) };
    } catch (error) {
      return refused(`Lost ${connection.endpoint}: ${messageOf(error)}`);
    } finally {
      if (--kept.users === 0) kept.idle = setTimeout(() => void link.close(), KEEP_MS).unref();
    }
  }

  #keep(connection: UnitConnection): Kept | undefined {
    const { endpoint, security, user, passwordSecret } = connection;
    const key = JSON.stringify([endpoint, security, user, passwordSecret]);
    for (const [other, { link }] of this.#kept) if (link.problem !== undefined) this.#kept.delete(other);
    const known = this.#kept.get(key);
    if (known || this.#kept.size >= LIMITS.probeSessions) return known;
    const kept = { ...this.#dialler.dial(connection), users: 0 };
    this.#kept.set(key, kept);
    return kept;
  }
}

function refused(problem: string): ProbeAnswer {
  return { ok: false, problem };
}

function viewOf({ variable, sample, ...node }: FoundNode): NodeView {
  const type = variable && (variable.duration ? 'TIME' : tagTypeOf(variable.type));
  const reading = sample && readingOf(sample, type);
  return {
    ...node,
    ...(variable && { dataType: variable.duration ? 'Duration' : variable.type, type, writable: variable.writable }),
    ...(reading && (reading.good ? { value: reading.value } : { problem: reading.reason })),
  };
}
