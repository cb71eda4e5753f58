/** Which phase an alarm or a control gap is about, from its row joined to its run's. */
import { sql, type Expression, type SqlBool } from 'kysely';
import { phaseIdIn, splitPhaseId, type OfPhase } from '../protocol/index.ts';
import type { InBatch, RunOrigin } from '../store/schema.ts';

export const OF_PHASE_COLUMNS = [
  'runId',
  'runs.kind as runKind',
  'lotId',
  'template',
  'unit',
  'path',
  'phaseTemplate',
  'phaseUnit',
] as const;

type Row = InBatch & Pick<RunOrigin, 'lotId' | 'template' | 'unit'> & { runId: string; runKind: RunOrigin['kind'] };

export function ofPhase({ runId, runKind, lotId, template, unit, path, phaseTemplate, phaseUnit }: Row): OfPhase {
  return {
    phase: path === null ? runId : phaseIdIn(runId, path),
    template: phaseTemplate ?? template,
    plantUnit: phaseUnit ?? unit,
    batch: runKind === 'batch' ? runId : null,
    lotId,
    path,
  };
}

/** Keeps the rows of one phase, or of one batch with all its phases. */
export function isAbout({ phase, batch }: { phase?: string; batch?: string }): Expression<SqlBool> {
  const terms = [sql`1 = 1`];
  if (batch !== undefined) terms.push(sql`"runId" = ${batch}`);
  if (phase !== undefined) {
    const { run, path } = splitPhaseId(phase);
    terms.push(sql`"runId" = ${run}`, path === null ? sql`path is null` : sql`path = ${path}`);
  }
  return sql`${sql.join(terms, sql` and `)}`;
}
