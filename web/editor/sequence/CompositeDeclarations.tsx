import type { ReactElement } from 'react';
import { KIND_WORDS, nounOf } from '../../../engine/edit/kinds.ts';
import { TextField } from '../forms/fields.tsx';
import { Section } from '../forms/Rows.tsx';
import { DurationField } from '../forms/value-fields.tsx';
import { Variables } from '../forms/Variables.tsx';
import { useDesk, useEditor } from '../use-editor.ts';

/** Everything of a document above the phase that is not in its chart. */
export function CompositeDeclarations(): ReactElement {
  const { document } = useDesk();
  const editable = useEditor((state) => state.editable);
  const given = document.kind === 'Recipe' ? 'Entered when a batch is started' : 'Given by the step that names it';
  return (
    <div className="form form-sheet" tabIndex={editable ? undefined : 0}>
      <Section title={KIND_WORDS[document.kind].one}>
        <div className="form-pair" data-lead="most">
          <TextField
            path={['spec', 'description']}
            label="Description"
            placeholder={`What the ${nounOf(document.kind)} does`}
          />
          <DurationField
            path={['spec', 'timeoutSeconds']}
            label="Budget"
            placeholder="None"
            hint="Running longer holds the batch."
          />
        </div>
      </Section>
      <Section title="Parameters" about={`${given}, and handed down to steps. One without a default must be given.`}>
        <Variables owner={document} list="parameters" />
      </Section>
    </div>
  );
}
