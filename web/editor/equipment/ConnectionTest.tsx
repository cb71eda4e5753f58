import { PlugZap } from 'lucide-react';
import { useEffect, useRef, type ReactElement } from 'react';
import type { UnitConnection } from '../../../engine/documents/model.ts';
import type { ProbeAnswer } from '../../../server/protocol/index.ts';
import { useObstacle } from '../../api/session.ts';
import { GuardedButton } from '../../ui/GuardedButton.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { showCause } from '../../ui/show.ts';
import { sentence } from '../forms/CheckedField.tsx';
import { useWatch } from './Watch.tsx';

interface ProbeFailureProps {
  failure: ProbeAnswer & { ok: false };
  connection: UnitConnection;
}

export function ProbeFailure({ failure: { problem, certificate }, connection }: ProbeFailureProps): ReactElement {
  const machine = connection.edge ? `the machine of the edge runtime ${connection.edge.name}` : 'the Phaseline server';
  if (!certificate)
    return (
      <Notice tone="danger" title="No connection">
        {sentence(showCause(problem))}
      </Notice>
    );
  return (
    <Notice tone="warning" title="The server’s certificate is not trusted yet">
      <p>If the equipment shows this same thumbprint, have an admin run this on {machine}. Then try again.</p>
      <code className="trust-command">phaseline opcua trust {certificate}</code>
    </Notice>
  );
}

export function ConnectionTest({ connection }: { connection: UnitConnection }): ReactElement {
  const { test, answer } = useWatch();
  const outcome = useRef<HTMLDivElement>(null);
  const pressed = useRef(false);
  // Only the answer to a press is brought into view. A later failure must not take the author from a field.
  useEffect(() => {
    if (!answer || !pressed.current) return;
    pressed.current = false;
    outcome.current?.scrollIntoView({ block: 'nearest' });
  }, [answer]);
  const press = (): void => {
    pressed.current = true;
    test();
  };
  return (
    <div ref={outcome} className="connection-test">
      <div className="row">
        <GuardedButton obstacle={useObstacle('probe')} size="small" icon={PlugZap} onClick={press}>
          Test connection
        </GuardedButton>
        <span className="muted small">It only reads, and then shows live values beside the tags.</span>
      </div>
      {answer === undefined && <Notice>Waiting for {connection.endpoint}…</Notice>}
      {answer?.ok === false && <ProbeFailure failure={answer} connection={connection} />}
      {answer?.ok && (
        <Notice tone="active" title={`Connected to ${answer.server}`}>
          Security: {answer.security}. Phases use this connection once the version is approved.
        </Notice>
      )}
    </div>
  );
}
