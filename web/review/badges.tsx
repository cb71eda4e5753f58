import { Ban, Check, CircleDashed, Search, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import type { GapVerdict } from '../../engine/documents/model.ts';
import type { Disposition, RuledGap, Ruling } from '../../server/protocol/index.ts';
import { Badge, type Tone } from '../ui/Badge.tsx';

interface Look {
  tone: Tone;
  icon: LucideIcon;
  children: string;
}

const DISPOSITIONS: Record<Disposition, Look> = {
  Pending: { tone: 'neutral', icon: CircleDashed, children: 'Not decided' },
  Released: { tone: 'neutral', icon: Check, children: 'Released' },
  Rejected: { tone: 'danger', icon: Ban, children: 'Rejected' },
};

const RULINGS: Record<Ruling | 'none', Look> = {
  none: { tone: 'warning', icon: CircleDashed, children: 'Needs a ruling' },
  accept: { tone: 'neutral', icon: Check, children: 'Accepted' },
  investigate: { tone: 'warning', icon: Search, children: 'Under investigation' },
  reject: { tone: 'danger', icon: Ban, children: 'Rejected' },
};

const VERDICTS: Record<GapVerdict, Tone> = { Fail: 'danger', Hold: 'warning', Extend: 'neutral', Count: 'neutral' };

export function DispositionBadge({ disposition }: { disposition: Disposition }): ReactElement {
  return <Badge {...DISPOSITIONS[disposition]} />;
}

/** In place of a decision or a ruling, where a signed act cannot be read. */
export function Unreadable({ damage }: { damage: string }): ReactElement {
  return (
    <>
      <Badge tone="danger" icon={TriangleAlert}>
        Unreadable
      </Badge>
      <p className="muted">{damage}</p>
    </>
  );
}

/** Where a gap stands, which is its latest ruling. */
export function RulingBadge({ gap }: { gap: RuledGap }): ReactElement {
  if (gap.damage !== undefined) return <Unreadable damage={gap.damage} />;
  return <Badge {...RULINGS[gap.rulings.at(-1)?.ruling ?? 'none']} />;
}

export function VerdictBadge({ verdict }: { verdict: GapVerdict }): ReactElement {
  return <Badge tone={VERDICTS[verdict]}>Verdict: {verdict}</Badge>;
}
