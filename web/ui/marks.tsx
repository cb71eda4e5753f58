/** What sets a run apart from production, wherever it is named. */
import { FlaskConical, ShieldAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { DEMO_HISTORY } from '../../server/protocol/index.ts';
import { Badge } from './Badge.tsx';

/** Nothing for a run that a person or a system made. */
export function DemoMark({ createdBy }: { createdBy: string }): ReactElement | null {
  return createdBy === DEMO_HISTORY ? <Badge icon={FlaskConical}>Demo data</Badge> : null;
}

export function UnapprovedMark(): ReactElement {
  return <Badge icon={ShieldAlert}>Unapproved</Badge>;
}
