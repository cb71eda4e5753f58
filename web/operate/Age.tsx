import type { ReactElement } from 'react';
import { useLink } from '../api/link.ts';
import { showElapsed } from '../ui/show.ts';

export function Age({ since }: { since: string }): ReactElement {
  const serverMs = useLink((link) => link.serverMs);
  return (
    <time className="live-value" dateTime={since}>
      {showElapsed((serverMs - Date.parse(since)) / 1_000)}
    </time>
  );
}
