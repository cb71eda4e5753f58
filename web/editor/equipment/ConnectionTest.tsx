import { PlugZap } from 'lucide-react';
import type { ReactElement } from 'react';
import type { UnitConnection } from '../../../engine/documents/model.ts';
import type { ProbeAnswer } from '../../../server/protocol/index.ts';
import { useObstacle } from '../../api/session.ts';
import { GuardedButton } from '../../ui/GuardedButton.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { sentence } from '../forms/CheckedField.tsx';
import { useWatch } from './Watch.tsx';

interface ProbeFailureProps {
  failure: ProbeAnswer & { ok: false };
  connection: UnitConnection;
}

export function ProbeFailure({ failure: { problem, certificate }, connection }: ProbeFailureProps): ReactElement {
  const machine = connection.edge ? `the machine of the edge runtime ${connection.edge.name}` : 'the Phaseline server';
  return (
    <Notice tone="danger" title="No connection">
      <p>{sentence(problem)}</p>
      {certificate && (
        <p>
          Compare this thumbprint with the one that the equipment shows. If they agree, have an admin run{' '}
          <code>phaseline opcua trust {certificate}</code> on {machine}, then test again.
        </p>
      )}
    </Notice>
  );
}

export function ConnectionTest({ connection }: { connection: UnitConnection }): ReactElement {
  const { test, answer } = useWatch();
  return (
    <>
      <div className="row">
        <GuardedButton obstacle={useObstacle('probe')} size="small" icon={PlugZap} onClick={test}>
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
    </>
  );
}
