import type { ReactElement } from 'react';
import { formatDuration } from '../../../engine/documents/duration.ts';
import type { ParameterSpec } from '../../../engine/documents/model.ts';
import { addVariable, append, hasBounds, moveItem, removeEntry } from '../../../engine/edit/declarations.ts';
import { renameVariable } from '../../../engine/edit/rename.ts';
import { TIMING } from '../../../engine/limits.ts';
import { StField } from '../code/StField.tsx';
import { useEditor, usePhase } from '../use-editor.ts';
import { CheckedField } from './CheckedField.tsx';
import { TextField } from './fields.tsx';
import { PhaseRoles } from './PhaseRoles.tsx';
import { Rows, Section } from './Rows.tsx';
import { DurationField, showPlain, TypeField, ValueField } from './value-fields.tsx';

const NAME_AND_TYPE = [
  ['Name', 'minmax(110px, 3fr)'],
  ['Type', '86px'],
] as const;
const VALUES = [
  ['Default', 'minmax(64px, 1.5fr)'],
  ['Minimum', 'minmax(56px, 1.5fr)'],
  ['Maximum', 'minmax(56px, 1.5fr)'],
] as const;
const UNIT = ['Unit', '68px'] as const;
const COLUMNS = {
  parameters: [...NAME_AND_TYPE, ...VALUES, UNIT, ['Description', 'minmax(120px, 5fr)']],
  outputs: [...NAME_AND_TYPE, UNIT, ['Description', 'minmax(120px, 9.9fr)']],
} as const;

function Variables({ list }: { list: 'parameters' | 'outputs' }): ReactElement {
  const phase = usePhase();
  const variables: ParameterSpec[] = phase.spec[list] ?? [];
  const rows = variables.map(({ name, type, unit }, index) => {
    const path = ['spec', list, index];
    const value = (field: keyof ParameterSpec, label: string): ReactElement =>
      field === 'default' || hasBounds(type) ? (
        <ValueField path={[...path, field]} label={label} type={type} unit={unit} />
      ) : (
        <span />
      );
    const cells = (
      <>
        <CheckedField
          path={[...path, 'name']}
          label="Name"
          show={showPlain}
          edit={(text, document) => renameVariable(document, name, text)}
        />
        <TypeField owner={path} />
        {list === 'parameters' && (
          <>
            {value('default', 'Default')}
            {value('minValue', 'Minimum')}
            {value('maxValue', 'Maximum')}
          </>
        )}
        <TextField path={[...path, 'unit']} label="Unit" />
        <TextField path={[...path, 'description']} label="Description" />
      </>
    );
    return { name, cells };
  });
  return (
    <Rows
      noun={list === 'parameters' ? 'parameter' : 'output'}
      columns={COLUMNS[list]}
      rows={rows}
      add={() => addVariable(phase, list)}
      remove={(index) => removeEntry(phase, ['spec', list, index])}
      move={(from, to) => moveItem(phase, ['spec', list], from, to)}
    />
  );
}

function HoldConditions(): ReactElement {
  const phase = usePhase();
  const list = ['spec', 'holdWhen'];
  const rows = (phase.spec.holdWhen ?? []).map((_, index) => ({
    name: String(index + 1),
    cells: (
      <>
        <TextField path={[...list, index, 'reason']} label="Reason" placeholder="What the operator is told" />
        <StField path={[...list, index, 'conditionST']} label={`Hold condition ${index + 1}`} size="line" />
      </>
    ),
  }));
  return (
    <Rows
      noun="hold condition"
      columns={[
        ['Reason', 'minmax(0, 2fr)'],
        ['Condition', 'minmax(0, 3fr)'],
      ]}
      rows={rows}
      add={() => append(phase, list, { conditionST: '' })}
      remove={(index) => removeEntry(phase, [...list, index])}
    />
  );
}

/** Everything of a phase that is in no chart. */
export function PhaseDeclarations(): ReactElement {
  const editable = useEditor((state) => state.editable);
  return (
    <div className="form form-sheet" tabIndex={editable ? undefined : 0}>
      <Section title="Phase">
        <div className="form-pair" data-lead="most">
          <TextField path={['spec', 'description']} label="Description" placeholder="What the phase does" />
          <DurationField
            path={['spec', 'timeoutSeconds']}
            label="Budget"
            placeholder={formatDuration(TIMING.defaultBudgetMs)}
            hint="Running longer aborts it."
            positive
          />
        </div>
      </Section>
      <PhaseRoles />
      <Section title="Parameters" about="Given when the phase is started. One without a default must be entered.">
        <Variables list="parameters" />
      </Section>
      <Section title="Outputs" about="Assigned by actions. Their last values go into the record.">
        <Variables list="outputs" />
      </Section>
      <Section
        title="Hold conditions"
        about="Watched on every scan, whatever the actions are doing. A true one holds the phase."
      >
        <HoldConditions />
      </Section>
      <Section title="Functions and types" about="FUNCTION and TYPE declarations, for all six charts.">
        <StField
          path={['spec', 'functionsST']}
          label="Functions and types"
          placeholder="No functions or types"
          size="block"
        />
      </Section>
    </div>
  );
}
