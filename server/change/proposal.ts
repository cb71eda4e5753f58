/** What approving a version would mean, and what stands in its way. */
import { TEMPLATE_KINDS } from '../../engine/documents/model.ts';
import type { AdmissionWorkers } from '../library/admission.ts';
import { latestVersions, readRow, type VersionRow } from '../library/versions.ts';
import { statusAllows, type ApprovalProposal, type Pin, type VersionStanding } from '../protocol/index.ts';
import type { Database } from '../store/schema.ts';
import { readStanding } from './history.ts';
import { decisionsOn, keyOf, pinOf, pinsIn, statusOf } from './status.ts';

async function baselineOf(db: Database, { kind, name, version }: Pin): Promise<number | null> {
  const approved = await db
    .selectFrom('documents')
    .where((row) => row.and({ kind, name }))
    .where('version', '<', version)
    .where(statusOf(), '=', 'approved')
    .select((row) => row.fn.max<number | null>('version').as('version'))
    .executeTakeFirstOrThrow();
  return approved.version;
}

async function examine(
  db: Database,
  workers: AdmissionWorkers,
  standing: VersionStanding,
): Promise<{ templates: VersionRow[]; bars: string[] }> {
  if (!statusAllows(standing.status, 'approve'))
    return { templates: await Promise.all(standing.pins.map((pin) => readRow(db, pin))), bars: [] };
  const eligible = await latestVersions(db, ['Unit', ...TEMPLATE_KINDS], ['unapproved', 'submitted', 'approved'])
    .selectAll()
    .select(statusOf().as('status'))
    .orderBy('kind')
    .orderBy('name')
    .execute();
  const { under, bars } = await workers.run('examineForApproval', { subject: await readRow(db, standing), eligible });
  const byKey = new Map(eligible.map((row) => [keyOf(row), row]));
  return { templates: under.flatMap((key) => byKey.get(keyOf(key)) ?? []), bars };
}

export async function propose(db: Database, workers: AdmissionWorkers, version: Pin): Promise<ApprovalProposal> {
  const standing = await readStanding(db, version);
  const { templates, bars } = await examine(db, workers, standing);
  const baseline = await baselineOf(db, version);
  const earlier = baseline === null ? [] : pinsIn(await decisionsOn(db, { ...version, version: baseline }));
  const pinnedBefore = new Map(earlier.map((pin) => [keyOf(pin), pin.version]));
  const unvouched = templates.filter(({ status }) => status !== 'approved');
  return {
    ...standing,
    baseline,
    templates: await Promise.all(
      templates.map(async (row) => ({
        ...pinOf(row),
        status: row.status,
        author: row.author,
        baseline: pinnedBefore.get(keyOf(row)) ?? (await baselineOf(db, row)),
      })),
    ),
    bars,
    authors: [...new Set([standing, ...unvouched].map(({ author }) => author))],
  };
}
