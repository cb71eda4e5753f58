import type { ReactElement, ReactNode } from 'react';
import { useObstacle } from '../../api/session.ts';
import { GuardedButton } from '../../ui/GuardedButton.tsx';

/** Does something to an alarm, or says why this user cannot just now. */
export function AlarmButton({ onClick, children }: { onClick: () => void; children: ReactNode }): ReactElement {
  return (
    <GuardedButton size="small" explainAt="end" obstacle={useObstacle('operate')} onClick={onClick}>
      {children}
    </GuardedButton>
  );
}
