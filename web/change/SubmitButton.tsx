import { Send } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { may, statusAllows, type DecisionRequest, type VersionStanding } from '../../server/protocol/index.ts';
import { post } from '../api/client.ts';
import { useIdentity } from '../api/session.ts';
import { ConfirmDialog } from '../editor/drafts/ConfirmDialog.tsx';
import { Button } from '../ui/Button.tsx';
import { Field, TextArea } from '../ui/Field.tsx';
import { versionPath } from './addresses.ts';
import { needsApproval } from './StatusBadge.tsx';

interface SubmitButtonProps {
  of: VersionStanding;
  size?: 'small';
  onSubmitted: () => void;
}

/** Nothing for a version that cannot be submitted, or for a user who may not author. */
export function SubmitButton({ of, size, onSubmitted }: SubmitButtonProps): ReactElement | null {
  const role = useIdentity()?.role ?? 'viewer';
  const [comment, setComment] = useState<string | null>(null);
  if (!may(role, 'author') || !needsApproval(of.kind) || !statusAllows(of.status, 'submit')) return null;
  const request: DecisionRequest = { comment: comment?.trim() || undefined };
  return (
    <>
      <Button size={size} icon={Send} onClick={() => setComment('')}>
        Submit for approval
      </Button>
      {comment !== null && (
        <ConfirmDialog
          title={`Submit version ${of.version} of ${of.name}?`}
          description="A supervisor other than its author will see how it differs from the last approved version. Until then it runs only on simulated units."
          verb="Submit"
          variant="primary"
          onConfirm={() => post(`${versionPath(of)}/submit`, request).then(onSubmitted)}
          onClose={() => setComment(null)}
        >
          <Field label="Reason for the change" hint="Optional. It goes on the record.">
            <TextArea rows={3} value={comment} onChange={(event) => setComment(event.target.value)} />
          </Field>
        </ConfirmDialog>
      )}
    </>
  );
}
