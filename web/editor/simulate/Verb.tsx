import type { ReactElement } from 'react';
import { stringify } from 'yaml';
import type { ScriptVerb } from '../../../engine/documents/model.ts';
import type { ScenarioResult } from '../../../engine/scenario/index.ts';

function flow(value: unknown): string {
  return stringify(value, {
    collectionStyle: 'flow',
    flowCollectionPadding: false,
    blockQuote: false,
    lineWidth: 0,
  }).trim();
}

/** A verb as a scenario writes it, on one line. */
export function Verb({ verb }: { verb: ScriptVerb }): ReactElement {
  const text = flow(verb).slice(1, -1);
  const nameEnd = text.indexOf(':');
  return (
    <code className="simulate-verb">
      <strong>{text.slice(0, nameEnd)}</strong>
      {text.slice(nameEnd)}
    </code>
  );
}

interface FailureProps {
  failure: NonNullable<ScenarioResult['failure']>;
  script: readonly ScriptVerb[];
}

export function Failure({ failure: { verb: index, message }, script }: FailureProps): ReactElement {
  const verb = index === null ? undefined : script[index];
  return (
    <div className="simulate-failure">
      <p>
        {index !== null && `Verb ${index + 1}: `}
        {message}
      </p>
      {verb && <Verb verb={verb} />}
    </div>
  );
}
