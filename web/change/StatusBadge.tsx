import { Archive, Ban, Hourglass, ShieldAlert, ShieldCheck, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import type { DocumentKind } from '../../engine/documents/model.ts';
import type { VersionStatus, WithStatus } from '../../server/protocol/index.ts';
import { Badge, type Tone } from '../ui/Badge.tsx';

export const STATUSES: Record<VersionStatus, { word: string; icon: LucideIcon; tone: Tone }> = {
  unapproved: { word: 'Unapproved', icon: ShieldAlert, tone: 'neutral' },
  submitted: { word: 'Submitted', icon: Hourglass, tone: 'active' },
  approved: { word: 'Approved', icon: ShieldCheck, tone: 'neutral' },
  rejected: { word: 'Rejected', icon: Ban, tone: 'warning' },
  retired: { word: 'Retired', icon: Archive, tone: 'neutral' },
};

/** A scenario never runs on equipment, so nobody waits for its approval. */
export function needsApproval(kind: DocumentKind): boolean {
  return kind !== 'Scenario';
}

export function StatusBadge({
  of: { kind, status },
}: {
  of: WithStatus & { kind: DocumentKind };
}): ReactElement | null {
  if (status === 'unapproved' && !needsApproval(kind)) return null;
  const { word, icon, tone } = STATUSES[status];
  return (
    <Badge icon={icon} tone={tone}>
      {word}
    </Badge>
  );
}
