/** What review forbids a batch. A Reset forgets its outputs, and a Start would make another lot under the same record. */
import type { PhaseState, StateCommand } from '../../engine/documents/model.ts';
import type { Database, Schema } from '../store/schema.ts';

/** `signing` lasts while an act of review is on its way to the store. */
export type Seal = 'signing' | 'ruled' | 'rejected' | 'released';

const REASONS: Record<Seal, string> = {
  signing: 'a supervisor is signing for this lot just now.',
  ruled: 'a supervisor has ruled on a control gap of this lot. Create a new batch.',
  rejected: 'this lot has been rejected. Create a new batch.',
  released: 'this lot has been released. Create a new batch.',
};

export async function sealOf(db: Database, batch: string): Promise<Seal | undefined> {
  return sealAfter(await db.selectFrom('reviewActs').select('kind').distinct().where('runId', '=', batch).execute());
}

export function sealAfter(acts: Pick<Schema['reviewActs'], 'kind'>[]): Seal | undefined {
  const kinds = acts.map(({ kind }) => kind);
  if (kinds.includes('release')) return 'released';
  if (kinds.includes('reject')) return 'rejected';
  return kinds.some((kind) => kind !== 'sign-off') ? 'ruled' : undefined;
}

/** Review never keeps anybody from aborting a batch that has not ended. */
export function refusalsUnder(
  seal: Seal | undefined,
  state: PhaseState,
): Partial<Record<StateCommand | 'Advance', string>> {
  if (!seal) return {};
  const commands = [
    'Start',
    'Reset',
    ...(state === 'Stopped' && (seal === 'released' || seal === 'signing') ? ['Abort'] : []),
  ];
  return Object.fromEntries(commands.map((command) => [command, `${command} is refused: ${REASONS[seal]}`]));
}
