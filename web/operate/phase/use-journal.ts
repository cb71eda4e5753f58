import { useEffect, useEffectEvent, useState } from 'react';
import { LIMITS } from '../../../engine/limits.ts';
import type { JournalItem, Page } from '../../../server/protocol/index.ts';
import { asError } from '../../api/api-error.ts';
import { get } from '../../api/client.ts';
import { useLinkLost } from '../../api/link.ts';

const RETRY_MS = 2_000;

interface Journal {
  entries: JournalItem[];
  /** It can be past the last entry, since a phase of a batch has only some of the batch's. */
  readToSeq: number;
  error: Error | null;
}

/** `path` is a phase's or a batch's. */
export function journalPath(path: string): string {
  return `${path}/journal?limit=${LIMITS.itemsPerPage}`;
}

/** The journal up to `lastSeq`, oldest first. Each entry is fetched once, so another `path` needs another `key`. */
export function useJournal(path: string, lastSeq: number): Journal {
  const [journal, setJournal] = useState<Journal>({ entries: [], readToSeq: 0, error: null });
  const lost = useLinkLost();
  const behind = journal.readToSeq < lastSeq;
  const readOn = useEffectEvent(async ({ entries, readToSeq }: Journal): Promise<Journal> => {
    try {
      const { items, next } = await get<Page<JournalItem>>(`${journalPath(path)}&after=${readToSeq}`);
      return {
        entries: items.length > 0 ? entries.concat(items) : entries,
        readToSeq: Math.max(items.at(-1)?.seq ?? readToSeq, next === null ? lastSeq : 0),
        error: null,
      };
    } catch (thrown) {
      return { entries, readToSeq, error: asError(thrown) };
    }
  });
  // It depends on being behind and not on how far, so that a busy run cannot keep cancelling the fetch.
  useEffect(() => {
    if (!behind || lost) return undefined;
    let wanted = true;
    const fetchMore = (): void => void readOn(journal).then((longer) => wanted && setJournal(longer));
    const timer = setTimeout(fetchMore, journal.error ? RETRY_MS : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [journal, behind, lost]);
  return journal;
}
