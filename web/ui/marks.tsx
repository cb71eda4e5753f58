/** What sets a run apart from production, wherever it is named. */
import { FlaskConical, ShieldAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { Badge } from './Badge.tsx';

export function DemoMark(): ReactElement {
  return <Badge icon={FlaskConical}>Demo data</Badge>;
}

export function UnapprovedMark(): ReactElement {
  return <Badge icon={ShieldAlert}>Unapproved</Badge>;
}
