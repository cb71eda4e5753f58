import { Ban, Check, Search } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { RULINGS, type RuledGap, type Ruling } from '../../server/protocol/index.ts';
import { useObstacle } from '../api/session.ts';
import { GapAccount } from '../operate/GapAccount.tsx';
import { GuardedButton } from '../ui/GuardedButton.tsx';
import { Notice } from '../ui/Notice.tsx';
import { SignDialog } from '../ui/SignDialog.tsx';
import { Signed } from './Signed.tsx';
import type { Decide } from './use-changes.ts';

const CHOICES = {
  accept: { label: 'Accept', icon: Check, effect: 'The gap did no harm. This closes it, and is final.' },
  investigate: { label: 'Investigate', icon: Search, effect: 'The gap stays open until it is accepted or rejected.' },
  reject: { label: 'Reject', icon: Ban, effect: 'What was made can never be released. This is final.' },
};

export function gapTitle({ template, plantUnit }: RuledGap): string {
  return plantUnit ? `${template} on ${plantUnit}` : template;
}

/** The rulings that a gap has had, and the next while it is open. */
export function Rulings({ gap, decide }: { gap: RuledGap; decide: Decide }): ReactElement {
  const [ruling, setRuling] = useState<Ruling | null>(null);
  const obstacle = useObstacle('review');
  return (
    <>
      {gap.rulings.map((given) => (
        <Signed key={given.signature.at} {...given} />
      ))}
      {gap.open && (
        <div className="row">
          {RULINGS.map((choice) => (
            <GuardedButton
              key={choice}
              icon={CHOICES[choice].icon}
              obstacle={obstacle}
              onClick={() => setRuling(choice)}
            >
              {CHOICES[choice].label}
            </GuardedButton>
          ))}
        </div>
      )}
      {ruling && (
        <SignDialog
          title={`${CHOICES[ruling].label} this control gap?`}
          description={CHOICES[ruling].effect}
          action={ruling}
          danger={ruling === 'reject'}
          comment="required"
          permission="review"
          onSign={(signed) => decide(`/control-gaps/${encodeURIComponent(gap.id)}/rulings`, { ruling, ...signed })}
          onClose={() => setRuling(null)}
        >
          <Notice title={`${gap.lotId === null ? '' : `Lot ${gap.lotId} · `}${gapTitle(gap)}`}>
            <GapAccount gap={gap} />
          </Notice>
        </SignDialog>
      )}
    </>
  );
}
