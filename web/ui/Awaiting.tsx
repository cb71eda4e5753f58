import type { ReactElement } from 'react';
import { useLinkLost } from '../api/link.ts';
import { ErrorNotice, Notice } from './Notice.tsx';

/** Stands where the first value has not come, so that an outage never looks like an empty plant. */
export function Awaiting({ error = null }: { error?: Error | null }): ReactElement {
  const lost = useLinkLost();
  if (lost) return <Notice>Nothing is known about this yet. It appears when the server is back.</Notice>;
  return <ErrorNotice error={error} />;
}
