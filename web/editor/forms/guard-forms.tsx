/** The forms of what stands between steps: a transition, a divergence and one of its branches. */
import type { ReactElement } from 'react';
import type { ChartDivergence, ChartTransition, FieldPath } from '../../../engine/documents/model.ts';
import { samePath } from '../../../engine/edit/chart-path.ts';
import { setInterlock } from '../../../engine/edit/declarations.ts';
import { Button } from '../../ui/Button.tsx';
import { useEditorStore } from '../use-editor.ts';
import { CodeField } from './CodeField.tsx';
import { SwitchField, TextField } from './fields.tsx';
import { Remarks } from './use-binding.tsx';
import { PriorityField, WordField } from './value-fields.tsx';

const LOWEST_FIRST = 'Of the ways out of a step, the lowest is tried first.';

function Condition({
  path,
  title,
  empty = 'Always true',
}: {
  path: FieldPath;
  title: string;
  empty?: string;
}): ReactElement {
  const label = `Condition of ${title}`;
  return (
    <CodeField
      caption="Condition"
      path={[...path, 'conditionST']}
      label={label}
      placeholder={empty}
      size="block"
      focusable
    />
  );
}

interface TransitionFormProps {
  path: FieldPath;
  title: string;
  transition: ChartTransition;
}

export function TransitionForm({ path, title, transition }: TransitionFormProps): ReactElement {
  return (
    <>
      <Condition path={path} title={title} empty={transition.interlock ? 'The hazard to jump away from' : undefined} />
      <TextField path={[...path, 'description']} label="Description" />
      <PriorityField owner={path} hint={LOWEST_FIRST} />
      <SwitchField
        path={[...path, 'interlock']}
        label="Interlock"
        hint="A jump away from a hazard: tried first, in every mode, and alarmed."
        edit={(on, document) => setInterlock(document, path, on)}
      />
    </>
  );
}

export function DivergenceForm({ path, divergence }: { path: FieldPath; divergence: ChartDivergence }): ReactElement {
  const { name, type, from, branches, convergeAt } = divergence;
  return (
    <>
      <div className="form-pair" data-lead="narrow">
        <WordField path={[...path, 'name']} label="Name" required focusable />
        <TextField path={[...path, 'description']} label="Description" />
      </div>
      {type === 'Simultaneous' ? (
        <>
          <Condition path={path} title={name} />
          <p className="field-notes">
            It starts every branch.{convergeAt && ` When all have arrived, ${convergeAt} starts.`}
          </p>
          <PriorityField owner={path} hint={LOWEST_FIRST} />
        </>
      ) : (
        <>
          <p className="field-notes">One branch is taken: the first that is true, from the lowest priority up.</p>
          {branches.map(({ to }, index) => {
            const branch = [...path, 'branches', index];
            return (
              <fieldset key={index} className="form-pair" data-lead="wide" aria-label={`Branch to ${to}`}>
                <CodeField
                  caption={`To ${to}`}
                  path={[...branch, 'conditionST']}
                  label={`Condition of ${from} → ${to}`}
                  placeholder="Always true"
                  size="line"
                  focusable={index === 0}
                />
                <PriorityField owner={branch} />
                <Remarks concern={(other) => samePath(other, branch) || samePath(other, [...branch, 'to'])} />
              </fieldset>
            );
          })}
        </>
      )}
    </>
  );
}

interface BranchFormProps {
  path: FieldPath;
  title: string;
  type: ChartDivergence['type'];
}

export function BranchForm({ path, title, type }: BranchFormProps): ReactElement {
  const { select, requestFocus } = useEditorStore().getState();
  const selectDivergence = (): void => {
    select(path.slice(0, -2));
    requestFocus('code');
  };
  return (
    <>
      {type === 'Selective' ? (
        <>
          <Condition path={path} title={title} />
          <PriorityField owner={path} hint={LOWEST_FIRST} />
        </>
      ) : (
        <p className="muted small">Simultaneous branches start together, on the one condition above the double line.</p>
      )}
      <div className="row">
        <Button size="small" onClick={selectDivergence}>
          Select the divergence
        </Button>
      </div>
    </>
  );
}
