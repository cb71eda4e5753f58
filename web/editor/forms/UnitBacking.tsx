/** What stands behind a unit's tags and services: a simulation, or a connection to the equipment. */
import { useId, useState, type ReactElement } from 'react';
import type { Document, FieldPath, SimulatedService } from '../../../engine/documents/model.ts';
import { unquoted } from '../../../engine/documents/spelling.ts';
import { samePath } from '../../../engine/edit/chart-path.ts';
import {
  addAnswer,
  connect,
  outcomeOf,
  renameAnswer,
  simulate,
  withOutcome,
  type Outcome,
} from '../../../engine/edit/declarations-unit.ts';
import { removeEntry } from '../../../engine/edit/declarations.ts';
import { getAt, setAt, type Edit } from '../../../engine/edit/edit.ts';
import { refuse, type Verdict } from '../../../engine/verdict.ts';
import { readEntry } from '../../entry/read-entry.ts';
import { Choice } from '../../ui/Field.tsx';
import { useEditor, useEditorStore } from '../use-editor.ts';
import { CheckedField } from './CheckedField.tsx';
import { CodeField } from './CodeField.tsx';
import { ChoiceField } from './fields.tsx';
import { Rows, Section } from './Rows.tsx';
import { UnitName } from './UnitName.tsx';
import { Remarks } from './use-binding.tsx';
import { useUnit } from './use-units.ts';
import { DurationField, readNumber, showPlain, WordField, written } from './value-fields.tsx';

const SIMULATION = ['spec', 'simulation'];
const OUTCOMES = [
  ['returns', 'Returns'],
  ['fails', 'Fails'],
  ['hangs', 'Never answers'],
] as const;
const SECURITY = [
  [undefined, 'Not stated'],
  ['None', 'None'],
  ['Sign', 'Sign'],
  ['SignAndEncrypt', 'Sign and encrypt'],
] as const;

/** A result has no declared type: it is a number or a boolean if it reads as one, and text otherwise. */
function ResultField({ path }: { path: FieldPath }): ReactElement {
  const edit = (text: string, document: Document): Verdict<Edit> => {
    if (readEntry(text, { type: 'LREAL' }).kind === 'invalid') return written(document, path, unquoted(text));
    const read = readNumber(text, { type: 'LREAL' });
    return read.ok ? written(document, path, read.value) : read;
  };
  return <CheckedField path={path} label="Result" placeholder="TRUE" show={showPlain} edit={edit} />;
}

function Answers(): ReactElement {
  const unit = useUnit();
  const rows = Object.entries(unit.spec.simulation?.services ?? {}).map(([name, answer]) => {
    const path = [...SIMULATION, 'services', name];
    const outcome = outcomeOf(answer);
    const cells = (
      <>
        <UnitName path={path} label="Service" name={name} rename={(to) => renameAnswer(unit, name, to)} />
        <ChoiceField<Outcome>
          path={[...path, 'hangs']}
          label="Outcome"
          options={OUTCOMES}
          chosen={outcome}
          edit={(next, document) => setAt(document, path, withOutcome(getAt(document, path) as SimulatedService, next))}
        />
        {outcome !== 'hangs' && <DurationField path={[...path, 'after']} label="After" placeholder="At once" />}
        {outcome === 'returns' && <ResultField path={[...path, 'returns']} />}
        {outcome === 'fails' && <WordField path={[...path, 'fails']} label="Failure" required />}
      </>
    );
    return { name, cells };
  });
  return (
    <Rows
      noun="answer"
      columns={[
        ['Simulated service', 'minmax(0, 1fr)'],
        ['Outcome', '136px'],
        ['After', '88px'],
        ['With', 'minmax(0, 1fr)'],
      ]}
      rows={rows}
      add={() => addAnswer(unit)}
      remove={(index) => removeEntry(unit, [...SIMULATION, 'services', rows[index]?.name ?? ''])}
    />
  );
}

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
      <Remarks concern={(path) => samePath(path, SIMULATION)} />
      {connected && <Connection onConnect={() => setAwaitsEndpoint(false)} />}
      {simulated && (
        <>
          <Answers />
          <CodeField
            caption="Model"
            path={[...SIMULATION, 'modelST']}
            label="Model"
            placeholder="No model: the unit only remembers what is written"
            hint="It runs on every scan, with SCAN_SECONDS since the last, and may write any tag."
            size="block"
          />
        </>
      )}
    </Section>
  );
}
