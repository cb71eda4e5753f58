import type { ReactElement } from 'react';
import type { DocumentSummary, VersionStanding, WithStatus } from '../../server/protocol/index.ts';
import { getAll } from '../api/client.ts';
import { useResource } from '../api/use-resource.ts';
import { documentPath } from '../editor/library/kinds.ts';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';

interface PinnedTemplatesNoticeProps {
  recipe: VersionStanding;
  /** Saves the same text as a new version, which is pinned to nothing. */
  onSave: () => void;
}

/** Tells an author why an edit of a template has not reached an approved recipe. */
export function PinnedTemplatesNotice({ recipe, onSave }: PinnedTemplatesNoticeProps): ReactElement | null {
  const { value } = useResource(recipe.pins.length > 0 ? '/documents' : null, 0, getAll<DocumentSummary & WithStatus>);
  const pinnable = value?.filter(({ status }) => status !== 'rejected' && status !== 'retired');
  const latest = new Map(pinnable?.map((each) => [documentPath(each), each.version]));
  const outdated = recipe.pins.filter((pin) => (latest.get(documentPath(pin)) ?? 0) > pin.version);
  if (outdated.length === 0) return null;
  return (
    <Notice
      action={
        <Button size="small" onClick={onSave}>
          Take them up in version {recipe.version + 1}
        </Button>
      }
    >
      <strong>Version {recipe.version} runs the templates that its approval pinned.</strong> These have newer versions:{' '}
      {outdated.map(({ name }) => name).join(', ')}.
    </Notice>
  );
}
