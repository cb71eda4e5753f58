import { useEffect, useState } from 'react';
import { asError } from './api-error.ts';
import { get } from './client.ts';
import { useLink } from './link.ts';

export interface Resource<Value> {
  /** Undefined while it loads. It stays through a later failure. */
  value: Value | undefined;
  error: Error | null;
}

/** Fetches `path`, and again when `revision` changes or the connection returns. A null path fetches nothing. */
export function useResource<Value>(
  path: string | null,
  revision: string | number = 0,
  load: (path: string) => Promise<Value> = get,
): Resource<Value> {
  const [fetched, setFetched] = useState<Resource<Value> & { path: string }>();
  const returns = useLink((link) => link.returns);
  useEffect(() => {
    if (path === null) return undefined;
    let wanted = true;
    load(path).then(
      (value) => wanted && setFetched({ path, value, error: null }),
      (thrown: unknown) =>
        wanted &&
        setFetched((old) => ({ path, value: old?.path === path ? old.value : undefined, error: asError(thrown) })),
    );
    return () => {
      wanted = false;
    };
  }, [path, revision, returns, load]);
  return fetched?.path === path ? fetched : { value: undefined, error: null };
}
