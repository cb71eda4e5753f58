/** What stands behind a unit's tags and services: a simulation, or a connection to the equipment. */
import { useId, useState, type ReactElement } from 'react';
import { samePath } from '../../../engine/edit/chart-path.ts';
import { connect, simulate } from '../../../engine/edit/declarations-unit.ts';
import type { Edit } from '../../../engine/edit/edit.ts';
import { refuse, type Verdict } from '../../../engine/verdict.ts';
import { Choice } from '../../ui/Field.tsx';
import { ConnectionFields } from '../equipment/ConnectionFields.tsx';
import { ConnectionTest } from '../equipment/ConnectionTest.tsx';
import { useEditor, useEditorStore } from '../use-editor.ts';
import { CheckedField } from './CheckedField.tsx';
import { ChoiceField } from './fields.tsx';
import { Section } from './Rows.tsx';
import { Remarks } from './use-binding.tsx';
import { useUnit } from './use-units.ts';
import { showPlain } from './value-fields.tsx';

const SECURITY = [
  [undefined, 'Default (encrypted)'],
  ['None', 'None'],
  ['Sign', 'Sign'],
  ['SignAndEncrypt', 'Sign and encrypt'],
] as const;

function Connection({ onConnect }: { onConnect: () => void }): ReactElement {
  const unit = useUnit();
  const edit = (endpoint: string): Verdict<Edit> => {
    if (endpoint === '') return refuse('invalid-value', 'A connection needs an endpoint');
    onConnect();
    return { ok: true, value: { document: connect(unit, endpoint) } };
  };
  return (
    <div className="form-pair" data-lead="most">
      <CheckedField
        path={['spec', 'connection', 'endpoint']}
        label="Endpoint"
        hint={
          unit.spec.simulation
            ? 'Entering one replaces the simulation and its model.'
            : 'The OPC UA server of the equipment.'
        }
        placeholder="opc.tcp://plc:4840"
        show={showPlain}
        edit={edit}
      />
      {unit.spec.connection && (
        <ChoiceField<string | undefined>
          path={['spec', 'connection', 'security']}
          label="Security"
          options={SECURITY}
        />
      )}
    </div>
  );
}

export function UnitBacking(): ReactElement {
  const unit = useUnit();
  const { apply } = useEditorStore().getState();
  const editable = useEditor((state) => state.editable);
  // A document cannot hold a connection without an endpoint, so until one is typed the choice is only the form's.
  const [awaitsEndpoint, setAwaitsEndpoint] = useState(false);
  const connected = awaitsEndpoint || unit.spec.connection !== undefined;
  const simulated = !connected && unit.spec.simulation !== undefined;
  const radio = { type: 'radio', name: useId(), disabled: !editable } as const;
  const chooseSimulation = (): void => {
    setAwaitsEndpoint(false);
    apply({ document: simulate(unit) });
  };
  return (
    <Section title="Simulation or connection">
      <div className="form-choices">
        <Choice {...radio} checked={simulated} onChange={chooseSimulation}>
          Simulated
        </Choice>
        <Choice {...radio} checked={connected} onChange={() => setAwaitsEndpoint(true)}>
          Connected by OPC UA
        </Choice>
      </div>
      <Remarks concern={(path) => samePath(path, ['spec', 'simulation']) || samePath(path, ['spec', 'connection'])} />
      {connected && <Connection onConnect={() => setAwaitsEndpoint(false)} />}
      {unit.spec.connection && (
        <>
          <ConnectionFields connection={unit.spec.connection} />
          <ConnectionTest connection={unit.spec.connection} />
        </>
      )}
    </Section>
  );
}
