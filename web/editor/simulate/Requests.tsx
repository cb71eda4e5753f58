import { useState, type ReactElement } from 'react';
import type { AwaitedResult } from '../../../engine/phase/index.ts';
import { waysOut, type RequestVerb } from '../../../engine/scenario/index.ts';
import { EntryField } from '../../entry/EntryField.tsx';
import { readEntry, showBounds } from '../../entry/read-entry.ts';
import { AnswerForm } from '../../operate/prompts/AnswerForm.tsx';
import { Button } from '../../ui/Button.tsx';
import { Form } from '../../ui/Form.tsx';
import { Panel } from '../../ui/Page.tsx';
import type { Live } from './session-store.ts';
import { useSession } from './use-simulator.ts';
import '../../operate/prompts/prompts.css';

/** A value out of bounds can be delivered, since a laboratory can. */
function ResultForm({
  result,
  onDeliver,
}: {
  result: AwaitedResult;
  onDeliver: (value: number) => void;
}): ReactElement {
  const [text, setText] = useState('');
  const [submitted, setSubmitted] = useState(false);
  const wanted = { type: 'REAL', unit: result.unit } as const;
  const submit = (): void => {
    const entry = readEntry(text, wanted);
    setSubmitted(true);
    if (entry.kind === 'value') onDeliver(Number(entry.value));
  };
  return (
    <Form className="prompt-entry" onSubmit={submit}>
      <EntryField
        label={result.name}
        hint={showBounds({ ...wanted, ...result })}
        wanted={wanted}
        text={text}
        submitted={submitted}
        onChange={setText}
      />
      <Button type="submit" variant="primary">
        Deliver
      </Button>
    </Form>
  );
}

/** What the run is asking of a person or of another system. */
export function Requests({ live: { status, recording } }: { live: Live }): ReactElement {
  const act = useSession((state) => state.act);
  const request = (verb: RequestVerb): void => act((current) => current.request(verb));
  const { prompts, awaitedResults, mode, state } = status;
  const { phase } = recording.host;
  const forceable = phase && mode === 'Manual' && state === 'Running' ? waysOut(phase) : [];
  return (
    <>
      {prompts.length > 0 && (
        <Panel title="Prompts">
          <ul className="phase-items">
            {prompts.map((prompt, index) => (
              <li key={prompt.number} className="stack">
                <strong>{prompt.text}</strong>
                {prompts.findIndex(({ text }) => text === prompt.text) < index ? (
                  <p className="muted">The older prompt with these words is answered first.</p>
                ) : (
                  <AnswerForm
                    prompt={prompt}
                    onAnswer={(answer) => request({ answer, ...(prompts.length > 1 && { prompt: prompt.text }) })}
                  />
                )}
              </li>
            ))}
          </ul>
        </Panel>
      )}
      {awaitedResults.length > 0 && (
        <Panel title="Awaited results">
          <ul className="phase-items">
            {awaitedResults.map((result) => (
              <li key={`${result.step} ${result.name} ${result.askedAt}`}>
                <ResultForm
                  result={result}
                  onDeliver={(value) => request({ deliver: { name: result.name, value, unit: result.unit } })}
                />
              </li>
            ))}
          </ul>
        </Panel>
      )}
      {forceable.length > 0 && (
        <Panel title="Force a transition">
          <div className="panel-body row">
            {forceable.map((force) => (
              <Button key={`${force.from} ${force.to}`} size="small" onClick={() => request({ force })}>
                {force.from} → {force.to}
              </Button>
            ))}
          </div>
        </Panel>
      )}
    </>
  );
}
