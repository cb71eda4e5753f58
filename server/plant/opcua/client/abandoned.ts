/**
 * Sessions whose connection was lost. A write may still be on its way to one, so it is closed over the next connection
 * before that is used: whatever arrives for it later, the server refuses.
 */
import type { ClientSession, OPCUAClient } from 'node-opcua';
import type { UnitConnection } from '../../../../engine/documents/model.ts';
import { LIMITS } from '../../../../engine/limits.ts';
import { messageOf } from '../../../failure.ts';
import { within } from '../deadline.ts';

interface Abandoned {
  way: string;
  session: ClientSession;
  /** Whether a write or a call was left without an answer. */
  inDoubt: boolean;
  /** When the server drops it by itself. */
  expiresMs: number;
  closing?: Promise<void>;
}

const abandoned = new Set<Abandoned>();

/** A server lets a session move only to a connection of the same kind. */
function wayOf({ endpoint, security, user }: UnitConnection): string {
  return JSON.stringify([endpoint, security, user]);
}

export function abandon(connection: UnitConnection, session: ClientSession, inDoubt: boolean): void {
  const entry = { way: wayOf(connection), session, inDoubt, expiresMs: performance.now() + session.timeout };
  abandoned.add(entry);
  setTimeout(() => abandoned.delete(entry), session.timeout);
}

/** Rejects while one that is in doubt can neither be closed nor has expired. */
export async function closeAbandoned(client: OPCUAClient, connection: UnitConnection): Promise<void> {
  for (const entry of abandoned) {
    if (entry.way !== wayOf(connection)) continue;
    await (entry.closing ??= close(client, entry).finally(() => delete entry.closing));
  }
}

async function close(client: OPCUAClient, entry: Abandoned): Promise<void> {
  const { session, inDoubt, expiresMs } = entry;
  try {
    await within(LIMITS.equipmentReplyMs, 'no answer', client.reactivateSession(session));
    await within(LIMITS.equipmentReplyMs, 'no answer', session.close());
  } catch (error) {
    if (inDoubt && !/BadSessionIdInvalid|BadSessionClosed/.test(messageOf(error))) {
      const seconds = Math.ceil((expiresMs - performance.now()) / 1_000);
      const problem = `an unanswered request could still reach its last session, which expires in ${seconds} s`;
      throw new Error(problem, { cause: error });
    }
  }
  abandoned.delete(entry);
}
