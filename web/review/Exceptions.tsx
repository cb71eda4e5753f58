import { Check, CircleCheck, CircleDashed, PenLine } from 'lucide-react';
import { useId, useState, type ReactElement, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { BatchException, BatchReview, ExceptionKind } from '../../server/protocol/index.ts';
import { useObstacle } from '../api/session.ts';
import { batchAddress } from '../operate/batch/addresses.ts';
import { EntryText } from '../operate/phase/EntryText.tsx';
import { Badge } from '../ui/Badge.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { GuardedButton } from '../ui/GuardedButton.tsx';
import { Panel } from '../ui/Page.tsx';
import { SignDialog } from '../ui/SignDialog.tsx';
import { Time } from '../ui/Time.tsx';
import { RulingBadge } from './badges.tsx';
import { Followed } from './Followed.tsx';
import { GapException } from './GapException.tsx';
import { Signed } from './Signed.tsx';
import type { Decide } from './use-changes.ts';

const KINDS: Record<ExceptionKind, string> = {
  'control-gap': 'Control gap',
  hold: 'Hold',
  interlock: 'Interlock',
  timeout: 'Timeout',
  stall: 'Stall',
  fault: 'Fault',
  'forced-step': 'Forced step',
  'refused-answer': 'Refused answer',
  'refused-result': 'Refused result',
  'skipped-call': 'Skipped call',
  partition: 'Partition',
  mode: 'Left Automatic',
  stop: 'Stop',
  abort: 'Abort',
  rerun: 'Run again',
};

interface ExceptionsProps {
  review: BatchReview;
  revision: string;
  decide: Decide;
}

export function Exceptions({ review, revision, decide }: ExceptionsProps): ReactElement {
  const { id, exceptions, endState, disposition } = review;
  // What is signed for is what was shown when the dialog opened.
  const [signing, setSigning] = useState<BatchException[] | null>(null);
  const obstacle = useObstacle('review');
  const unsigned = exceptions.filter(({ gap, signOff }) => !gap && !signOff && disposition === 'Pending');
  const nextGap = exceptions.find(({ gap }) => gap?.open);
  const signOffButton = (label: string, chosen: BatchException[]): ReactElement => (
    <GuardedButton size="small" icon={PenLine} explainAt="end" obstacle={obstacle} onClick={() => setSigning(chosen)}>
      {label}
    </GuardedButton>
  );
  return (
    <Panel
      title="Exceptions"
      aside={unsigned.length > 1 && signOffButton(`Sign off ${unsigned.length} together`, unsigned)}
    >
      {exceptions.length === 0 && (
        <EmptyState icon={CircleCheck} title={`Nothing departed from the recipe${endState ? '' : ' so far'}`}>
          No control gap, hold, interlock, timeout, stall, forced step or refused answer is on its record.
        </EmptyState>
      )}
      {exceptions.map((exception) => (
        <Exception
          key={exception.seq}
          batch={id}
          exception={exception}
          action={unsigned.includes(exception) && signOffButton('Sign off', [exception])}
        >
          {exception.gap ? (
            <GapException
              gap={exception.gap}
              followed={exception.followed}
              isNext={exception === nextGap}
              revision={revision}
              decide={decide}
            />
          ) : (
            <Account exception={exception} />
          )}
        </Exception>
      ))}
      {signing && (
        <SignDialog
          title={signing.length === 1 ? 'Sign off this exception?' : `Sign off ${signing.length} exceptions?`}
          description={`You have reviewed this, and it does not stand in the way of lot ${review.lotId}.`}
          action="accept"
          comment="required"
          permission="review"
          onSign={(signed) =>
            decide(`/batches/${id}/sign-offs`, { exceptions: signing.map(({ seq }) => seq), ...signed })
          }
          onClose={() => setSigning(null)}
        >
          <ul className="stack small">
            {signing.map(({ seq, kind, at, text }) => (
              <li key={seq}>
                <strong>{KINDS[kind]}</strong> at <Time at={at} />: {text}
              </li>
            ))}
          </ul>
        </SignDialog>
      )}
    </Panel>
  );
}

interface ExceptionProps {
  batch: string;
  exception: BatchException;
  action: ReactNode;
  children: ReactNode;
}

function Exception({ batch, exception, action, children }: ExceptionProps): ReactElement {
  const { kind, at, path } = exception;
  const headingId = useId();
  return (
    <article className="exception stack" aria-labelledby={headingId}>
      <div className="row">
        <h3 id={headingId}>{KINDS[kind]}</h3>
        <Standing exception={exception} />
        <p className="exception-origin muted small">
          <Time at={at} /> {path && <Link href={batchAddress(batch, path)}>{path}</Link>}
        </p>
        {action}
      </div>
      {children}
    </article>
  );
}

/** A cause that was signed, such as a forced step, is among what followed, where it has its signature. */
function Account({ exception: { seq, text, followed, signOff } }: { exception: BatchException }): ReactElement {
  const cause = followed.find((entry) => entry.seq === seq);
  return (
    <>
      <div>{cause ? <EntryText entry={cause} /> : text}</div>
      <Followed entries={followed.filter((entry) => entry !== cause)} />
      {signOff && <Signed {...signOff} />}
    </>
  );
}

function Standing({ exception: { gap, signOff } }: { exception: BatchException }): ReactElement {
  if (gap) return <RulingBadge gap={gap} />;
  if (signOff) return <Badge icon={Check}>Signed off</Badge>;
  return (
    <Badge tone="warning" icon={CircleDashed}>
      Open
    </Badge>
  );
}
