import { MessageCircleQuestion, PenLine } from 'lucide-react';
import { useId, useState, type ReactElement } from 'react';
import { Link } from 'wouter';
import type { Scalar } from '../../../engine/documents/model.ts';
import type { Credentials, JournalItem, PromptItem } from '../../../server/protocol/index.ts';
import { getAll, post } from '../../api/client.ts';
import { useObstacle } from '../../api/session.ts';
import { useAction } from '../../api/use-action.ts';
import { useResource } from '../../api/use-resource.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { SignatureLine } from '../../ui/SignatureLine.tsx';
import { Age } from '../Age.tsx';
import { journalPath } from '../phase/use-journal.ts';
import { AnswerForm } from './AnswerForm.tsx';
import { showAnswer, SignAnswerDialog, type Signing } from './SignAnswerDialog.tsx';

interface PromptCardProps {
  prompt: PromptItem;
  open: boolean;
  withPhase: boolean;
  onBegin: () => void;
  onDone: () => void;
}

export function PromptCard({ prompt, open, withPhase, onBegin, onDone }: PromptCardProps): ReactElement {
  const textId = useId();
  const obstacle = useObstacle('operate');
  const action = useAction();
  const [signing, setSigning] = useState<(Signing & { tried: boolean }) | null>(null);
  const { answered } = prompt;
  // The news of one's own answer can arrive before its reply does, so nothing is concluded while that is under way.
  const closed = !open && !action.busy;
  const overtaken = signing?.verb === 'answer' && answered !== undefined && !action.busy;

  const begin = (verb: Signing['verb'], value: Scalar): void => {
    onBegin();
    setSigning({ verb, value, tried: false });
  };
  const sign = ({ verb, value }: Signing, signature: Credentials): void =>
    action.run(async () => {
      setSigning({ verb, value, tried: true });
      await post(
        `/prompts/${encodeURIComponent(prompt.id)}/${verb}`,
        verb === 'answer' ? { value, signature } : { signature },
      );
      setSigning(null);
      onDone();
    });

  return (
    <article className="prompt" aria-labelledby={textId} data-open={!closed}>
      <p className="prompt-origin">
        <MessageCircleQuestion aria-hidden />
        <span>
          {withPhase && (
            <>
              {prompt.batch && (
                <>
                  <Link href={`/batches/${prompt.batch}`}>Lot {prompt.lotId}</Link> ·{' '}
                </>
              )}
              <strong>{prompt.plantUnit}</strong> · <Link href={`/phases/${prompt.phase}`}>{prompt.template}</Link>{' '}
              ·{' '}
            </>
          )}
          Step <code>{prompt.step}</code>
        </span>
        {!closed && <Age since={prompt.askedAt} />}
      </p>
      <h2 id={textId}>{prompt.text}</h2>
      {closed ? (
        <WhatBecameOfIt prompt={prompt} onDismiss={onDone} />
      ) : (
        <fieldset className="stack" disabled={obstacle !== null} aria-labelledby={textId}>
          {overtaken && <Notice tone="warning">This prompt was answered while you were signing.</Notice>}
          {answered ? (
            <>
              <p>
                {answered.user} signed <strong>{showAnswer(prompt, answered.value)}</strong>. A second person must
                countersign it.
              </p>
              <FirstSignature prompt={prompt} />
              <div className="row">
                <Button variant="primary" icon={PenLine} onClick={() => begin('countersign', answered.value)}>
                  Countersign
                </Button>
              </div>
            </>
          ) : (
            <AnswerForm prompt={prompt} onBegin={onBegin} onAnswer={(value) => begin('answer', value)} />
          )}
        </fieldset>
      )}
      {signing && !closed && !overtaken && (
        <SignAnswerDialog
          prompt={prompt}
          signing={signing}
          busy={action.busy}
          error={signing.tried ? action.error : null}
          onSign={(signature) => sign(signing, signature)}
          onClose={() => setSigning(null)}
        />
      )}
    </article>
  );
}

function useEntriesOf({ phase, number }: PromptItem): JournalItem[] | undefined {
  const { value: journal } = useResource(journalPath(`/phases/${phase}`), 0, getAll<JournalItem>);
  return journal?.filter((entry) => 'prompt' in entry && entry.prompt === number);
}

function FirstSignature({ prompt }: { prompt: PromptItem }): ReactElement | undefined {
  const answer = useEntriesOf(prompt)?.findLast((entry) => entry.type === 'answer');
  return answer && <SignatureLine signature={answer.signature} />;
}

/** The journal is the judge, since even the user's own answer may have arrived with its reply lost. */
function WhatBecameOfIt({ prompt, onDismiss }: { prompt: PromptItem; onDismiss: () => void }): ReactElement {
  const entries = useEntriesOf(prompt);
  const last = entries?.at(-1);
  let fate = entries && 'The phase withdrew it, so it needs no answer.';
  if (last?.type === 'countersign') fate = `${last.signature.fullName} has already countersigned it.`;
  if (last?.type === 'answer') fate = `${last.signature.fullName} answered first: ${showAnswer(prompt, last.value)}.`;
  return (
    <Notice
      tone="warning"
      title="This prompt is no longer open"
      action={
        <Button size="small" onClick={onDismiss}>
          Dismiss
        </Button>
      }
    >
      <p>{fate}</p>
      {last && 'signature' in last && last.signature && <SignatureLine signature={last.signature} />}
    </Notice>
  );
}
