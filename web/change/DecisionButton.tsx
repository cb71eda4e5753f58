import { useState, type ReactElement } from 'react';
import {
  statusAllows,
  VERSION_ACTIONS,
  type DecisionRequest,
  type Pin,
  type VersionStanding,
} from '../../server/protocol/index.ts';
import { post } from '../api/client.ts';
import { useObstacle } from '../api/session.ts';
import { counted } from '../editor/library/kinds.ts';
import { GuardedButton } from '../ui/GuardedButton.tsx';
import { SignDialog } from '../ui/SignDialog.tsx';
import { versionPath } from './addresses.ts';
import { STATUSES } from './StatusBadge.tsx';

const DECISIONS = {
  approve: { verb: 'Approve', effect: 'It may then run on real equipment.' },
  reject: { verb: 'Reject', effect: 'Its author will see your comment, and can mend it or submit it again.' },
  retire: {
    verb: 'Retire',
    effect: 'It is no longer chosen for new runs. Runs that have it go on. This cannot be undone.',
  },
};

interface DecisionButtonProps {
  of: VersionStanding;
  action: keyof typeof DECISIONS;
  /** The templates on show, so that the server refuses to pin any others. */
  pins?: Pin[];
  obstacle?: string;
  size?: 'small';
  /** Signed or not: a refusal may mean that the page is out of date. */
  onClosed: () => void;
}

/** Nothing where the version's status does not allow the decision. */
export function DecisionButton({
  of,
  action,
  pins,
  obstacle,
  size,
  onClosed,
}: DecisionButtonProps): ReactElement | null {
  const [asking, setAsking] = useState(false);
  const barred = useObstacle('approve');
  if (!statusAllows(of.status, action)) return null;
  const { verb, effect } = DECISIONS[action];
  const approving = action === 'approve';
  return (
    <>
      <GuardedButton
        variant={approving ? 'primary' : 'default'}
        size={size}
        icon={STATUSES[VERSION_ACTIONS[action].to].icon}
        obstacle={barred ?? obstacle ?? null}
        explainAt="end"
        onClick={() => setAsking(true)}
      >
        {verb}
      </GuardedButton>
      {asking && (
        <SignDialog
          title={`${verb} version ${of.version} of ${of.name}?`}
          description={
            pins?.length
              ? `${effect} Your signature also covers the ${counted(pins.length, 'template')} that it pins.`
              : effect
          }
          action={action}
          danger={!approving}
          comment={approving ? 'optional' : 'required'}
          permission="approve"
          onSign={(signed) => post(`${versionPath(of)}/${action}`, { ...signed, pins } satisfies DecisionRequest)}
          onClose={() => {
            setAsking(false);
            onClosed();
          }}
        />
      )}
    </>
  );
}
