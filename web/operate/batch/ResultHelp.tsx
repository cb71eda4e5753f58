import type { ReactElement } from 'react';
import type { AwaitedResult } from '../../../engine/phase/status-types.ts';

/** No page can give a result, so whoever stands before a waiting batch is told who can. */
export function ResultHelp({ batch, result }: { batch: string; result: AwaitedResult }): ReactElement {
  const { name, unit } = result;
  const body = `${JSON.stringify({ batch, name, unit }).slice(0, -1)},"value":…}`;
  return (
    <details className="panel result-help">
      <summary>How does {name} get here?</summary>
      <p>
        A lab system sends it, with a <code>system</code> token from <code>phaseline token create</code>:
      </p>
      <pre>{`POST ${location.origin}/api/v1/results\nAuthorization: Bearer …\n\n${body}`}</pre>
    </details>
  );
}
