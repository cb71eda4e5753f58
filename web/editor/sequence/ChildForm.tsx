import { Replace } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { secondsToMs } from '../../../engine/documents/duration.ts';
import { childKinds, childOf, type ChildName } from '../../../engine/documents/levels.ts';
import type { ChartStep, Document, FieldPath } from '../../../engine/documents/model.ts';
import { startsWith } from '../../../engine/edit/chart-path.ts';
import { writtenDuration } from '../../../engine/edit/declarations.ts';
import { setAt } from '../../../engine/edit/edit.ts';
import { KIND_WORDS } from '../../../engine/edit/kinds.ts';
import { budgetOf, findStored, renameChild, setChild } from '../../../engine/edit/sequence/index.ts';
import { Button } from '../../ui/Button.tsx';
import { CheckedField, sentence } from '../forms/CheckedField.tsx';
import { ChoiceField, TextField } from '../forms/fields.tsx';
import { Remarks } from '../forms/use-binding.tsx';
import { useKnownUnits } from '../forms/use-units.ts';
import { DurationField, showPlain } from '../forms/value-fields.tsx';
import { asComposite, useDesk, useEditor } from '../use-editor.ts';
import { Bindings } from './Bindings.tsx';
import { TemplatePicker } from './TemplatePicker.tsx';
import './sequence.css';

interface StepProps {
  path: FieldPath;
  step: ChartStep;
}

function TemplateField({ path, step }: StepProps): ReactElement {
  const desk = useDesk();
  const apply = useEditor((state) => state.apply);
  const editable = useEditor((state) => state.editable);
  const [picking, setPicking] = useState(false);
  const [outcome, setOutcome] = useState<{ said: string | undefined; of: Document }>();
  const child = childOf(desk.document, path);
  const [kind = 'PhaseTemplate'] = child ? [child.kind] : childKinds(desk.document, path);
  const pick = (picked: ChildName): void => {
    const verdict = setChild(desk, path, picked);
    if (verdict.ok) apply(verdict.value);
    setOutcome(
      verdict.ok
        ? { said: verdict.value.note, of: verdict.value.document }
        : { said: verdict.message, of: desk.document },
    );
  };
  return (
    <div className="sequence-template">
      <div>
        <span className="form-caption">{KIND_WORDS[kind].one}</span>{' '}
        {child ? <code>{child.name}</code> : step.subChart ? 'written inline' : 'not chosen yet'}
      </div>
      {editable && (
        <Button size="small" icon={Replace} onClick={() => setPicking(true)}>
          {child ? 'Change template' : 'Use a template'}
        </Button>
      )}
      <p className="muted">{child && findStored(desk.known, child)?.spec.description}</p>
      <output>{outcome?.of === desk.document && outcome.said && sentence(outcome.said)}</output>
      <Remarks
        concern={(other) => ['templateRef', 'phaseTemplateRef'].some((field) => startsWith(other, [...path, field]))}
      />
      {picking && (
        <TemplatePicker
          title={`Template of ${step.name}`}
          path={path}
          onPick={pick}
          onClose={() => setPicking(false)}
        />
      )}
    </div>
  );
}

/** One box for two fields, of which a step has at most one. */
function PlaceField({ path, step: { unit, unitClass } }: StepProps): ReactElement {
  const units = useKnownUnits();
  const classes = new Set([...units.map(({ spec }) => spec.class), ...(unitClass === undefined ? [] : [unitClass])]);
  const names = new Set([...units.map(({ metadata }) => metadata.name), ...(unit === undefined ? [] : [unit])]);
  const options: (readonly [Pick<ChartStep, 'unit' | 'unitClass'>, string])[] = [
    [{}, 'The same unit as the level above'],
    ...[...classes].sort().map((each) => [{ unitClass: each }, `Any unit of class ${each}`] as const),
    ...[...names].sort().map((each) => [{ unit: each }, each] as const),
  ];
  return (
    <ChoiceField
      path={[...path, unitClass === undefined ? 'unit' : 'unitClass']}
      label="Runs on"
      hint={unitClass === undefined ? undefined : 'One class means one unit throughout a batch.'}
      options={options}
      chosen={
        options.find(([place]) => place.unit === unit && (unit !== undefined || place.unitClass === unitClass))?.[0]
      }
      edit={(place, document) =>
        setAt(setAt(document, [...path, 'unit'], place.unit), [...path, 'unitClass'], place.unitClass)
      }
    />
  );
}

/** A step above the phase. */
export function ChildForm({ path, step }: StepProps): ReactElement {
  const { document, known } = useDesk();
  const child = childOf(document, path);
  const ownSeconds = budgetOf((child && findStored(known, child)) ?? undefined);
  return (
    <>
      <div className="form-pair" data-lead="narrow">
        <CheckedField
          path={[...path, 'name']}
          label="Name"
          show={showPlain}
          edit={(text, latest) => renameChild(asComposite(latest), path, text)}
          focusable
        />
        <TextField path={[...path, 'description']} label="Description" placeholder="What operators see" />
      </div>
      <TemplateField path={path} step={step} />
      <Bindings path={path} step={step} />
      <PlaceField path={path} step={step} />
      <DurationField
        path={[...path, 'timeoutSeconds']}
        label="Budget"
        placeholder={ownSeconds === null ? 'None' : `${writtenDuration(secondsToMs(ownSeconds))}, its own`}
        hint={`Running longer ${child?.kind === 'PhaseTemplate' ? 'aborts the phase' : 'holds the batch'}.`}
      />
    </>
  );
}
