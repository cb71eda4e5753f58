import type { ReactElement } from 'react';
import type { ChartStep, FieldPath, GapVerdict } from '../../../engine/documents/model.ts';
import { setAt } from '../../../engine/edit/edit.ts';
import { renameStep } from '../../../engine/edit/rename.ts';
import { CheckedField } from './CheckedField.tsx';
import { CodeField } from './CodeField.tsx';
import { ChoiceField, SwitchField, TextField } from './fields.tsx';
import { ImportNotes } from './ImportNotes.tsx';
import { DurationField, showPlain } from './value-fields.tsx';

const VERDICTS = [
  ['Hold', 'Hold: ask a person'],
  ['Extend', 'Extend: make up the time'],
  ['Count', 'Count: take it as dwell'],
  ['Fail', 'Fail: abort the phase'],
] as const;

const AFTER_A_GAP: Record<GapVerdict, string> = {
  Hold: 'After an outage it holds, until a signed Restart.',
  Extend: 'After an outage it carries on, without the lost time.',
  Count: 'After an outage it carries on, as if it had run throughout.',
  Fail: 'After an outage it aborts, and nobody is asked.',
};

export function StepForm({ path, step }: { path: FieldPath; step: ChartStep }): ReactElement {
  const at = (field: keyof ChartStep): FieldPath => [...path, field];
  const { name, onControlGap = 'Hold', timeoutOptOut, importNotes = [] } = step;
  return (
    <>
      {importNotes.length > 0 && <ImportNotes path={at('importNotes')} notes={importNotes} />}
      <div className="form-pair" data-lead="narrow">
        <CheckedField
          path={at('name')}
          label="Name"
          show={showPlain}
          edit={(text, document) => renameStep(document, path, text)}
          focusable
        />
        <TextField path={at('description')} label="Description" placeholder="What operators see" />
      </div>
      <CodeField
        caption="Action"
        path={at('actionST')}
        label={`Action of ${name}`}
        placeholder="No action"
        size="fill"
        focusable
      />
      <SwitchField
        path={at('waitForAction')}
        label="Background action"
        hint="Transitions are tried while it runs, and leaving cancels it."
        whenAbsent
        inverted
      />
      <div className="form-pair">
        <DurationField path={at('timeoutSeconds')} label="Timeout" placeholder="None" hint="Then the phase aborts." />
        <DurationField
          path={at('holdAfterSeconds')}
          label="Hold after"
          placeholder="Never"
          hint="Then it holds for a person."
          positive
        />
      </div>
      {(path[1] === 'actionChart' || timeoutOptOut !== undefined) && (
        <TextField
          path={at('timeoutOptOut')}
          label="Reason for no timeout"
          placeholder={timeoutOptOut === '' ? 'Opted out, with no reason given' : undefined}
          hint="Say why it may wait without end, and its warning goes."
        />
      )}
      <ChoiceField<GapVerdict>
        path={at('onControlGap')}
        label="On a control gap"
        hint={AFTER_A_GAP[onControlGap]}
        options={VERDICTS}
        chosen={onControlGap}
        edit={(verdict, document) => setAt(document, at('onControlGap'), verdict === 'Hold' ? undefined : verdict)}
      />
      <SwitchField
        path={at('continuous')}
        label="Continuous"
        hint="A Hold, Pause or outage sets its time back to zero."
      />
      <SwitchField
        path={at('pausePoint')}
        label="Pause point"
        hint="The plant may be left as it is here, so Pause can stop."
      />
      <SwitchField path={at('verifyPrompts')} label="Countersign prompts" hint="A second person signs each answer." />
    </>
  );
}
