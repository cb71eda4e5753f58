import { admit } from '../../../engine/admission/index.ts';
import type { Document, Scenario } from '../../../engine/documents/model.ts';
import { writeDocument } from '../../../engine/edit/write-back.ts';
import { runningScenario } from '../../../engine/scenario/index.ts';
import type { DocumentVersion } from '../../../server/protocol/index.ts';
import { hasStatus } from '../../api/api-error.ts';
import { get, postYaml } from '../../api/client.ts';
import { inSlices } from './slices.ts';

const SAVE_FIRST = 'Save the phase first. Your recording is kept.';

export type Storing = { kind: 'stored'; document: Document } | { kind: 'taken'; version: number } | { kind: 'stopped' };

function latest(kind: Document['kind'], name: string): Promise<DocumentVersion | null> {
  return get<DocumentVersion>(`/documents/${kind}/${encodeURIComponent(name)}`).catch((error: unknown) => {
    if (hasStatus(error, 404)) return null;
    throw error;
  });
}

/**
 * Stores a scenario in place of version `base`, which is 0 for a new name, provided that it passes on the stored
 * phase. Otherwise it throws an error for the author.
 */
export async function storeScenario(
  scenario: Scenario,
  base: number,
  units: readonly Document[],
  signal: AbortSignal,
): Promise<Storing> {
  const phase = await latest('PhaseTemplate', scenario.spec.phase);
  if (!phase) throw new Error(`A scenario tests a stored phase, and this one has no stored version yet. ${SAVE_FIRST}`);
  const unlike = (cause: string): Error =>
    new Error(
      `It would fail on version ${phase.version} of the phase, the stored one: ${cause.replace(/\.$/, '')}. ${SAVE_FIRST}`,
    );

  const text = writeDocument(scenario);
  const known = [phase.document, ...units];
  const { problems, documents } = admit([{ file: '', text }], known);
  const document = documents[0]?.document;
  const errors = problems.filter(({ severity }) => severity === 'error').map(({ message }) => message);
  if (document?.kind !== 'Scenario') throw new Error(errors.join('. '));
  if (errors.length > 0) throw unlike(errors.join('. '));
  const ran = await inSlices(runningScenario(document, known), signal);
  if (!ran) return { kind: 'stopped' };
  if (ran.value.failure) throw unlike(ran.value.failure.message);

  try {
    await postYaml(`/documents?base=${base}`, text);
    return { kind: 'stored', document };
  } catch (error) {
    const other = hasStatus(error, 409) ? await latest('Scenario', scenario.metadata.name) : null;
    if (!other) throw error;
    return { kind: 'taken', version: other.version };
  }
}
