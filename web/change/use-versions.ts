import { useReducer } from 'react';
import type { VersionStanding } from '../../server/protocol/index.ts';
import { getAll } from '../api/client.ts';
import { useLink } from '../api/link.ts';
import { useResource } from '../api/use-resource.ts';
import { documentPath, type DocumentKey } from '../editor/library/kinds.ts';

const LOOK_AGAIN_MS = 15_000;

interface Versions {
  versions: VersionStanding[] | undefined;
  error: Error | null;
  reload: () => void;
}

/** Others decide on versions at any time, so a list of them is fetched again now and then. */
export function useStandings(path: string | null, revision = 0): Versions {
  const [reloads, reload] = useReducer((count: number) => count + 1, 0);
  const period = useLink(({ serverMs }) => Math.floor(serverMs / LOOK_AGAIN_MS));
  const { value, error } = useResource(path, [revision, reloads, period].join(), getAll<VersionStanding>);
  return { versions: value, error, reload };
}

/** Newest first. `known` is the version that an editor is on: 0 for a document that has none to ask for. */
export function useVersions(of: DocumentKey, known?: number): Versions {
  return useStandings(known === 0 ? null : `/documents${documentPath(of)}/versions`, known);
}
