/** Which version of each unit the plant has. */
import type { Unit } from '../../engine/documents/model.ts';
import { statusOf } from '../change/status.ts';
import type { VersionStatus } from '../protocol/index.ts';
import { fromJson, type Database } from '../store/schema.ts';
import { latestVersions, NOT_RETIRED, type VersionRow } from './versions.ts';

type UnitRow = Pick<VersionRow, 'kind' | 'name' | 'version' | 'document' | 'status'>;

export function isReal({ document }: UnitRow): boolean {
  // Parsing a large unit would delay the scans.
  return document.includes('"connection":') && fromJson<Unit>(document).spec.connection !== undefined;
}

export function isConnected(row: UnitRow): boolean {
  return row.status === 'approved' && isReal(row);
}

/**
 * The latest approved version if that has a connection, so that no draft can redirect real equipment or put a
 * simulation in its place. Otherwise the latest that is not retired.
 */
export async function unitsInForce(db: Database, names?: string[]): Promise<UnitRow[]> {
  if (names?.length === 0) return [];
  const latest = (statuses: VersionStatus[]): Promise<UnitRow[]> => {
    const rows = latestVersions(db, ['Unit'], statuses).select([
      'kind',
      'name',
      'version',
      'document',
      statusOf().as('status'),
    ]);
    return (names ? rows.where('name', 'in', names) : rows).orderBy('name').execute();
  };
  const rows = [...(await latest(NOT_RETIRED)), ...(await latest(['approved'])).filter(isReal)];
  return [...new Map(rows.map((row) => [row.name, row])).values()];
}
