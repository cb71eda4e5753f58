import { useEffect, useState } from 'react';
import type { JournalItem, Page } from '../../../server/protocol/index.ts';
import { asError } from '../../api/api-error.ts';
import { get } from '../../api/client.ts';
import { useLinkLost } from '../../api/link.ts';

const RETRY_MS = 2_000;

/** A phase's journal up to `lastSeq`, oldest first. Each entry is fetched once. */
export function useJournal(phase: string, lastSeq: number): { entries: JournalItem[]; error: Error | null } {
  const [journal, setJournal] = useState<{ entries: JournalItem[]; error: Error | null }>({ entries: [], error: null });
  const lost = useLinkLost();
  const behind = (journal.entries.at(-1)?.seq ?? 0) < lastSeq;
  // It depends on being behind and not on how far, so that a busy run cannot keep cancelling the fetch.
  useEffect(() => {
    if (!behind || lost) return undefined;
    const { entries, error } = journal;
    let wanted = true;
    const fetchMore = (): void =>
      void get<Page<JournalItem>>(`/phases/${phase}/journal?after=${entries.at(-1)?.seq ?? 0}`).then(
        ({ items }) => wanted && setJournal({ entries: entries.concat(items), error: null }),
        (thrown: unknown) => wanted && setJournal({ entries, error: asError(thrown) }),
      );
    const timer = setTimeout(fetchMore, error ? RETRY_MS : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [phase, journal, behind, lost]);
  return journal;
}
