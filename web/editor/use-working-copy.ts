import { useEffect, useState } from 'react';
import { cleanText } from '../../engine/documents/load.ts';
import type { DocumentVersion, SavedDocuments } from '../../server/protocol/index.ts';
import { hasStatus } from '../api/api-error.ts';
import { get, postYaml } from '../api/client.ts';
import { useIdentity } from '../api/session.ts';
import { useAction } from '../api/use-action.ts';
import { documentPath } from './kinds.ts';

interface Work {
  text: string;
  /** The stored version that the text started from. */
  base: { version: number; text: string };
}

export interface WorkingCopy extends Work {
  changed: boolean;
  setText: (text: string) => void;
  /** Stores the text as the version after `base`, or after the one given. */
  save: (after?: number) => void;
  saving: boolean;
  /** The text is that of a version saved from this page. */
  justSaved: boolean;
  error: Error | null;
  /** The version that someone else saved meanwhile. */
  conflict: DocumentVersion | null;
  /** Forgets the changes for good. The page is about to close. */
  abandon: () => void;
}

/** A session that ends closes the page without asking. The same user finds the text here on signing in again. */
const interrupted = new Map<string, Work>();

/** The text being edited, which is the only truth: everything that the editor shows is derived from it. */
export function useWorkingCopy(stored: DocumentVersion): WorkingCopy {
  const key = `${useIdentity()?.user}${documentPath(stored)}`;
  const [work, setWork] = useState((): Work => {
    const text = cleanText(stored.text);
    return interrupted.get(key) ?? { text, base: { version: stored.version, text } };
  });
  const [savedHere, setSavedHere] = useState(false);
  const [conflict, setConflict] = useState<DocumentVersion | null>(null);
  const { run, busy, error } = useAction();
  const { text, base } = work;
  const changed = text !== base.text;
  useEffect(() => {
    if (changed) interrupted.set(key, work);
    else interrupted.delete(key);
  }, [key, work, changed]);

  const store = async (after: number): Promise<number | undefined> => {
    try {
      return (await postYaml<SavedDocuments>(`/documents?base=${after}`, text)).items[0]?.version;
    } catch (thrown) {
      if (!hasStatus(thrown, 409)) throw thrown;
      const latest = await get<DocumentVersion>(`/documents${documentPath(stored)}`);
      // An earlier try whose answer was lost is no conflict.
      if (latest.text === text) return latest.version;
      setConflict(latest);
      return undefined;
    }
  };
  const save = (after = base.version): void =>
    run(async () => {
      const version = await store(after);
      if (version === undefined) return;
      setWork((now) => ({ ...now, base: { version, text } }));
      setConflict(null);
      setSavedHere(true);
    });

  return {
    text,
    base,
    changed,
    setText: (typed) => setWork((now) => ({ ...now, text: typed })),
    save,
    saving: busy,
    justSaved: savedHere && !changed,
    error,
    conflict,
    abandon: () => interrupted.delete(key),
  };
}
