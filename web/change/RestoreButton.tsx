import { ArchiveRestore } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useLocation } from 'wouter';
import type { DocumentActivity, Pin } from '../../server/protocol/index.ts';
import { useIdentity } from '../api/session.ts';
import { useAction } from '../api/use-action.ts';
import { ConfirmDialog } from '../editor/drafts/ConfirmDialog.tsx';
import { getActivity, getVersion, postDraft } from '../editor/drafts/draft-requests.ts';
import { documentPath } from '../editor/library/kinds.ts';
import { Button } from '../ui/Button.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';

/** Makes an old version's text the author's draft on the latest. It replaces only a draft that it has asked about. */
export function RestoreButton({ of }: { of: Pin }): ReactElement {
  const user = useIdentity()?.user;
  const [, navigate] = useLocation();
  const [inTheWay, setInTheWay] = useState<DocumentActivity | null>(null);
  const { run, busy, error, dismissError } = useAction();
  const ownDraft = ({ drafts }: DocumentActivity) => drafts.find(({ author }) => author === user);
  const restore = async (activity: DocumentActivity): Promise<void> => {
    const { text } = await getVersion(of, of.version);
    await postDraft(of, { text, base: activity.version, replaces: ownDraft(activity)?.revision });
    navigate(`/edit${documentPath(of)}`);
  };
  const begin = async (): Promise<void> => {
    const activity = await getActivity(of);
    if (ownDraft(activity)) setInTheWay(activity);
    else await restore(activity);
  };
  return (
    <>
      <Button size="small" icon={ArchiveRestore} aria-disabled={busy} onClick={() => run(begin)}>
        Restore as draft
      </Button>
      <ErrorNotice error={error} onDismiss={dismissError} />
      {inTheWay && (
        <ConfirmDialog
          title="Replace your draft?"
          description={`You have a draft of ${of.name}. The text of version ${of.version} takes its place, and what you wrote there is lost.`}
          verb="Replace"
          variant="danger"
          onConfirm={() => restore(inTheWay)}
          onClose={() => setInTheWay(null)}
        />
      )}
    </>
  );
}
