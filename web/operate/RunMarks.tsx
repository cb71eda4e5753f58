import type { ReactElement } from 'react';
import { DEMO_HISTORY, type RunVersion } from '../../server/protocol/index.ts';
import { getAll } from '../api/client.ts';
import { useResource } from '../api/use-resource.ts';
import { DemoMark, UnapprovedMark } from '../ui/marks.tsx';

/** `path` is `/phases/ID` or `/batches/ID`. */
export function RunMarks({ path, createdBy }: { path: string; createdBy: string }): ReactElement {
  const { value: versions } = useResource(`${path}/versions`, 0, getAll<RunVersion>);
  return (
    <>
      {createdBy === DEMO_HISTORY && <DemoMark />}
      {versions?.some(({ approved }) => !approved) && <UnapprovedMark />}
    </>
  );
}
