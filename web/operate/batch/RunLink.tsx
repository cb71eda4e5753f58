import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { RunSummary } from '../../../server/protocol/index.ts';
import { runAddress } from './addresses.ts';

/** People know a batch by its lot, and a lone phase by its template. */
export function runName({ lotId, template }: RunSummary): string {
  return lotId === null ? template : `Lot ${lotId}`;
}

export function RunLink({ run }: { run: RunSummary }): ReactElement {
  return <Link href={runAddress(run)}>{runName(run)}</Link>;
}
