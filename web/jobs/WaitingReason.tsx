import type { ReactElement } from 'react';
import { Time } from '../ui/Time.tsx';

const FINAL_INSTANT = /^(.* )(\d{4}-\d\d-\d\dT[\d:.]+Z)$/;

/** The server gives a start time in UTC, and a page shows only local times. */
export function WaitingReason({ reason }: { reason: string }): ReactElement {
  const [, words, at = ''] = FINAL_INSTANT.exec(reason) ?? [];
  return Number.isNaN(Date.parse(at)) ? (
    <>{reason}</>
  ) : (
    <>
      {words}
      <Time at={at} />
    </>
  );
}
