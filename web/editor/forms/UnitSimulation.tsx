import type { ReactElement } from 'react';
import type { Document, FieldPath, SimulatedService } from '../../../engine/documents/model.ts';
import { unquoted } from '../../../engine/documents/spelling.ts';
import {
  addAnswer,
  outcomeOf,
  renameAnswer,
  withOutcome,
  type Outcome,
} from '../../../engine/edit/declarations-unit.ts';
import { removeEntry } from '../../../engine/edit/declarations.ts';
import { getAt, setAt, type Edit } from '../../../engine/edit/edit.ts';
import type { Verdict } from '../../../engine/verdict.ts';
import { readEntry } from '../../entry/read-entry.ts';
import { CheckedField } from './CheckedField.tsx';
import { CodeField } from './CodeField.tsx';
import { ChoiceField } from './fields.tsx';
import { Rows, Section } from './Rows.tsx';
import { UnitName } from './UnitName.tsx';
import { useUnit } from './use-units.ts';
import { DurationField, readNumber, showPlain, WordField, written } from './value-fields.tsx';

const SIMULATION = ['spec', 'simulation'];
const OUTCOMES = [
  ['returns', 'Returns'],
  ['fails', 'Fails'],
  ['hangs', 'Never answers'],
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

/** Nothing on a unit that is not simulated. */
export function UnitSimulation(): ReactElement | null {
  if (!useUnit().spec.simulation) return null;
  return (
    <Section title="Simulation">
      <Answers />
      <CodeField
        caption="Model"
        path={[...SIMULATION, 'modelST']}
        label="Model"
        placeholder="No model: the unit only remembers what is written"
        hint="It runs on every scan, with SCAN_SECONDS since the last, and may write any tag."
        size="block"
      />
    </Section>
  );
}
