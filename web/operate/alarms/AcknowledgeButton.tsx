import type { ReactElement } from 'react';
import { post } from '../../api/client.ts';
import { useObstacle } from '../../api/session.ts';
import type { Action } from '../../api/use-action.ts';
import { GuardedButton } from '../../ui/GuardedButton.tsx';

export function AcknowledgeButton({ id, action }: { id: string; action: Action }): ReactElement {
  return (
    <GuardedButton
      size="small"
      explainAt="end"
      obstacle={useObstacle('operate')}
      onClick={() => action.run(() => post(`/alarms/${encodeURIComponent(id)}/acknowledge`))}
    >
      Acknowledge
    </GuardedButton>
  );
}
