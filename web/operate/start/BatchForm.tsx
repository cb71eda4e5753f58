import { useRef, useState, type ReactElement } from 'react';
import type { Recipe } from '../../../engine/documents/model.ts';
import { useTopic } from '../../api/live.ts';
import { Choice, Field, Input } from '../../ui/Field.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { runName } from '../batch/RunLink.tsx';
import { StartForm } from './StartForm.tsx';
import { UnitChoices, type UnitChoice } from './UnitChoices.tsx';

/** In the address, the choice of no unit at all. */
const NO_UNIT = '';

export function BatchForm({ recipe, choice }: { recipe: Recipe; choice: UnitChoice }): ReactElement {
  const [typedLot, setTypedLot] = useState('');
  const [submitted, setSubmitted] = useState(false);
  const lotField = useRef<HTMLInputElement>(null);
  const lotId = typedLot.trim();
  const namesake = useTopic('batches')?.find((batch) => batch.lotId === lotId);
  const unit = choice.units.find(({ name }) => name === choice.asked);
  const ready = unit !== undefined || choice.asked === NO_UNIT;

  const order = (): object | null => {
    setSubmitted(true);
    if (lotId) return { recipe: recipe.metadata.name, unit: unit?.name, lotId };
    lotField.current?.focus();
    return null;
  };

  return (
    <StartForm
      noun="batch"
      parameters={recipe.spec.parameters ?? []}
      order={order}
      verb={unit ? `Start on ${unit.name}` : ready ? 'Start' : 'Choose a unit'}
      ready={ready}
      notice={
        namesake ? (
          <Notice tone="warning">A batch of {namesake.recipe} is already running with this lot number.</Notice>
        ) : (
          unit?.owner && (
            <Notice>
              {runName(unit.owner)} has {unit.name}. This batch will wait its turn, then go on by itself.
            </Notice>
          )
        )
      }
    >
      <div className="start-section start-parameters">
        <Field
          label="Lot number"
          hint="It names the batch on every page and in its record."
          error={submitted && !lotId ? 'Enter the lot number.' : null}
        >
          <Input
            ref={lotField}
            autoComplete="off"
            autoCapitalize="off"
            spellCheck={false}
            value={typedLot}
            onChange={(event) => setTypedLot(event.target.value)}
          />
        </Field>
        <fieldset className="field">
          <legend>Unit</legend>
          <div>
            <UnitChoices {...choice} />
            <Choice
              type="radio"
              name="unit"
              checked={choice.asked === NO_UNIT}
              onChange={() => choice.onChoose(NO_UNIT)}
            >
              None · <span className="muted">the recipe places every step</span>
            </Choice>
          </div>
        </fieldset>
      </div>
    </StartForm>
  );
}
