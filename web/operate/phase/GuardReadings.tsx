import { Check, CircleHelp, X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { GuardReading, TermReading } from '../../../engine/phase/explanation-types.ts';

/** A step's ways out, each term with what it reads now. */
export function GuardReadings({ guards }: { guards: GuardReading[] }): ReactElement {
  return (
    <ul className="guards">
      {guards.map(({ to, interlock, condition, terms }, index) => (
        <li key={index} data-interlock={interlock}>
          <p className="muted">
            {interlock ? 'Interlock to' : 'To'} <code>{to}</code>
            {terms.length === 0 && ', with no condition'}
            {terms.length === 1 && ' when'}
            {terms.length > 1 && <> when {joining(condition)}</>}
          </p>
          <ul>
            {terms.map((term, place) => (
              <Term key={place} term={term} />
            ))}
          </ul>
        </li>
      ))}
    </ul>
  );
}

/** The condition itself, unless one word says how its terms are joined. */
function joining(condition: string): ReactElement | string {
  if (!/\bOR\b/i.test(condition)) return 'all are true';
  return /\bAND\b|&/i.test(condition) ? <code>{condition}</code> : 'one is true';
}

function Term({ term: { text, holds, failure, values } }: { term: TermReading }): ReactElement {
  const Icon = holds === null ? CircleHelp : holds ? Check : X;
  // A lone BOOL is its own value.
  const shown = values.filter((each) => each.text !== text);
  return (
    <li className="term" data-holds={holds ?? 'unknown'}>
      <Icon aria-hidden />
      <code>{text}</code>
      <span className="live-value term-verdict">{holds === null ? 'unknown' : String(holds)}</span>
      {shown.length > 0 && (
        <dl>
          {shown.map((each) => (
            <div key={each.text}>
              <dt>{each.text}</dt>
              <dd className="live-value">{each.value}</dd>
            </div>
          ))}
        </dl>
      )}
      {failure && <p>{failure}</p>}
    </li>
  );
}
