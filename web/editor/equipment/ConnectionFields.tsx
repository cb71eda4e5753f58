import type { ReactElement } from 'react';
import { formatDuration } from '../../../engine/documents/duration.ts';
import type { UnitConnection } from '../../../engine/documents/model.ts';
import { setEdge } from '../../../engine/edit/declarations-nodes.ts';
import { LIMITS, TIMING } from '../../../engine/limits.ts';
import { CheckedField } from '../forms/CheckedField.tsx';
import { DurationField, showPlain, WordField } from '../forms/value-fields.tsx';

const CONNECTION = ['spec', 'connection'];

/** All of a connection but its endpoint and security. */
export function ConnectionFields({ connection }: { connection: UnitConnection }): ReactElement {
  return (
    <>
      <div className="form-pair">
        <WordField path={[...CONNECTION, 'user']} label="User" placeholder="Anonymous" />
        <WordField
          path={[...CONNECTION, 'passwordSecret']}
          label="Name of the secret"
          hint="Never the password itself. That is in the file secrets/NAME, in the data folder of what connects."
        />
      </div>
      <div className="form-pair" data-lead="most">
        <WordField
          path={[...CONNECTION, 'namespace']}
          label="Namespace"
          hint="A tag without a node id is looked for here, as unit/module.TAG."
        />
        <DurationField
          path={[...CONNECTION, 'staleSeconds']}
          label="Stale after"
          placeholder={formatDuration(TIMING.defaultStaleMs)}
          bounds={{ min: 0.5, max: LIMITS.linkSeconds }}
        />
      </div>
      <div className="form-pair" data-lead="most">
        <CheckedField
          path={[...CONNECTION, 'edge', 'name']}
          label="Edge runtime"
          placeholder="None: the server connects by itself"
          hint="The name of its token. It owns the unit’s I/O, and holds the unit when the server is cut off."
          show={showPlain}
          edit={(name, document) => ({ ok: true, value: { document: setEdge(document, name) } })}
        />
        {connection.edge && (
          <DurationField
            path={[...CONNECTION, 'edge', 'heartbeatSeconds']}
            label="Heartbeat time-out"
            placeholder={formatDuration(TIMING.defaultHeartbeatMs)}
            bounds={{ min: 1, max: LIMITS.linkSeconds }}
          />
        )}
      </div>
    </>
  );
}
