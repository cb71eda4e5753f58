import { admit } from '../../../engine/admission/index.ts';
import type { Document, Scenario } from '../../../engine/documents/model.ts';
import { nounOf } from '../../../engine/edit/kinds.ts';
import { writeDocument } from '../../../engine/edit/write-back.ts';
import { runningScenario, subjectOf, type Stage } from '../../../engine/scenario/index.ts';
import type { DocumentVersion } from '../../../server/protocol/index.ts';
import { hasStatus } from '../../api/api-error.ts';
import { get, postYaml } from '../../api/client.ts';
import { inSlices } from './slices.ts';

export type Storing = { kind: 'stored'; document: Document } | { kind: 'taken'; version: number } | { kind: 'stopped' };

function latest(kind: Document['kind'], name: string): Promise<DocumentVersion | null> {
  return get<DocumentVersion>(`/documents/${kind}/${encodeURIComponent(name)}`).catch((error: unknown) => {
    if (hasStatus(error, 404)) return null;
    throw error;
  });
}

/**
 * Stores a scenario in place of version `base`, which is 0 for a new name, provided that it passes on the stored
 * version of its subject. Otherwise it throws an error for the author.
 */
export async function storeScenario(
  scenario: Scenario,
  base: number,
  { subject, documents: others }: Stage,
  signal: AbortSignal,
): Promise<Storing> {
  const noun = nounOf(subject.kind);
  const saveFirst = `Save the ${noun} first. Your recording is kept.`;
  const stored = await latest(subject.kind, subject.metadata.name);
  if (!stored)
    throw new Error(`A scenario tests a stored ${noun}, and this one has no stored version yet. ${saveFirst}`);
  const unlike = (cause: string): Error =>
    new Error(
      `It would fail on version ${stored.version} of the ${noun}, the stored one: ${cause.replace(/\.$/, '')}. ${saveFirst}`,
    );
  const known = [stored.document, ...others];
  const meant = subjectOf(scenario.spec, known);
  if (meant && meant !== stored.document)
    throw new Error(
      `A scenario would test the ${nounOf(meant.kind)} of the same name. Give this ${noun} a name of its own.`,
    );

  const text = writeDocument(scenario);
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
