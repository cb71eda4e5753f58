import type { ReactElement } from 'react';
import { formatDuration } from '../../../engine/documents/duration.ts';
import { append, removeEntry } from '../../../engine/edit/declarations.ts';
import { TIMING } from '../../../engine/limits.ts';
import { StField } from '../code/StField.tsx';
import { useEditor, usePhase } from '../use-editor.ts';
import { TextField } from './fields.tsx';
import { PhaseRoles } from './PhaseRoles.tsx';
import { Rows, Section } from './Rows.tsx';
import { DurationField } from './value-fields.tsx';
import { Variables } from './Variables.tsx';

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
  const phase = usePhase();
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
        <Variables owner={phase} list="parameters" />
      </Section>
      <Section title="Outputs" about="Assigned by actions. Their last values go into the record.">
        <Variables owner={phase} list="outputs" />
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
