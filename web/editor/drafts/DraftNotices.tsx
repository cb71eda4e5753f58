import { Download, GitMerge } from 'lucide-react';
import type { ReactElement } from 'react';
import { useStore } from 'zustand';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Time } from '../../ui/Time.tsx';
import { download } from '../library/files.ts';
import type { DraftKeeper } from './draft-keeper.ts';
import { asBase } from './opening.ts';

/** What stands between the draft and the server, or between it and its next version. */
export function DraftNotices({ keeper, onMerge }: { keeper: DraftKeeper; onMerge: () => void }): ReactElement {
  const { changed, unsent, failure, shelved, newer, rival } = useStore(keeper.standing);
  const { readOnly, text } = keeper.editor.getState();
  const merge = (
    <Button size="small" icon={GitMerge} onClick={onMerge}>
      Review and merge
    </Button>
  );
  const theirs = newer && asBase(newer);
  const open = theirs && (
    <Button size="small" onClick={() => (readOnly ? location.reload() : void keeper.adopt(theirs.text, theirs))}>
      Open version {theirs.version}
    </Button>
  );
  return (
    <>
      {failure && (
        <Notice
          tone={shelved ? 'warning' : 'danger'}
          action={
            <Button size="small" icon={Download} onClick={() => download(keeper.of.name, text())}>
              Download my text
            </Button>
          }
        >
          <strong>Your draft is not on the server.</strong> {failure}{' '}
          {unsent &&
            (shelved
              ? 'It is kept in this browser, and will be sent as soon as it can be.'
              : 'This browser has no room for it either, so keep this page open or download it.')}
        </Notice>
      )}
      {rival && (
        <Notice tone="warning" action={merge}>
          <strong>You changed this draft in another tab or browser</strong> at <Time at={rival.savedAt} />. What you
          type here stays in this browser until the two are merged.
        </Notice>
      )}
      {newer && !rival && (
        <Notice tone={changed ? 'warning' : 'neutral'} action={changed ? merge : open}>
          <strong>
            {newer.author === keeper.user ? 'You' : newer.author} saved version {newer.version}
          </strong>{' '}
          at <Time at={newer.createdAt} />.{' '}
          {changed && 'Your draft lacks those changes, so merge them before you save.'}
        </Notice>
      )}
    </>
  );
}
