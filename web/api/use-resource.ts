import { useEffect, useRef, useState } from 'react';
import { asError } from './api-error.ts';
import { get } from './client.ts';
import { useLink } from './link.ts';

export interface Resource<Value> {
  /** Undefined while it loads. It stays through a later failure. */
  value: Value | undefined;
  error: Error | null;
}

/**
 * Fetches `path`, and again when `revision` changes or the connection returns. A null path fetches nothing.
 * Revisions that come while a fetch is under way wait for it and share the next, so a flood of them starves no page.
 */
export function useResource<Value>(
  path: string | null,
  revision: string | number = 0,
  load: (path: string) => Promise<Value> = get,
): Resource<Value> {
  const [fetched, setFetched] = useState<Resource<Value> & { path: string }>();
  const returns = useLink((link) => link.returns);
  const refresh = useRef<() => void>(undefined);
  useEffect(() => {
    if (path === null) return undefined;
    let [wanted, underWay, outdated] = [true, false, false];
    const fetchNow = async (): Promise<void> => {
      [underWay, outdated] = [true, false];
      try {
        const value = await load(path);
        if (wanted) setFetched({ path, value, error: null });
      } catch (thrown) {
        const error = asError(thrown);
        if (wanted) setFetched((old) => ({ path, value: old?.path === path ? old.value : undefined, error }));
      }
      underWay = false;
      if (wanted && outdated) await fetchNow();
    };
    refresh.current = () => {
      outdated = true;
      if (!underWay) void fetchNow();
    };
    return () => {
      wanted = false;
      refresh.current = undefined;
    };
  }, [path, returns, load]);
  useEffect(() => refresh.current?.(), [path, revision, returns, load]);
  return fetched?.path === path ? fetched : { value: undefined, error: null };
}
