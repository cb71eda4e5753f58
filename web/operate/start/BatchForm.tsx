import { useState, type ReactElement } from 'react';
import type { Recipe } from '../../../engine/documents/model.ts';
import { useTopic } from '../../api/live.ts';
import { Choice, Field, Input } from '../../ui/Field.tsx';
import { Causes, Notice } from '../../ui/Notice.tsx';
import { runName } from '../batch/RunLink.tsx';
import { EdgeNotices } from './EdgeNotices.tsx';
import { StartForm } from './StartForm.tsx';
import { UnitChoices, type UnitChoice } from './UnitChoices.tsx';
import { NO_UNIT, useMisfits } from './use-misfits.ts';

export function BatchForm({ recipe, choice }: { recipe: Recipe; choice: UnitChoice }): ReactElement {
  const [typedLot, setTypedLot] = useState('');
  const [submitted, setSubmitted] = useState(false);
  const lotId = typedLot.trim();
  const namesake = useTopic('batches')?.find((batch) => batch.lotId === lotId);

  const misfits = useMisfits(recipe);
  const misfitsOf = (name: string | null): string[] => (name !== null && misfits?.get(name)) || [];
  const fitting = [...(misfits?.keys() ?? [])].filter((name) => misfitsOf(name).length === 0);
  const [firstFit = null] = fitting;
  const asked = choice.asked ?? (firstFit === NO_UNIT || fitting.length === 1 ? firstFit : null);
  const unit = choice.units.find(({ name }) => name === asked);
  const ready = unit !== undefined || asked === NO_UNIT;

  const order = (): object | null => {
    setSubmitted(true);
    return lotId ? { recipe: recipe.metadata.name, unit: unit?.name, lotId } : null;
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
              {runName(unit.owner)} has {unit.name}. This batch will wait its turn.
            </Notice>
          )
        )
      }
    >
      <div className="start-section stack">
        <div className="start-order">
          <Field
            label="Lot number"
            hint="It names the batch on every page."
            error={submitted && !lotId ? 'Enter the lot number.' : null}
          >
            <Input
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
              <UnitChoices {...choice} asked={asked} fits={(name) => misfitsOf(name).length === 0} />
              {(firstFit === NO_UNIT || asked === NO_UNIT) && (
                <Choice type="radio" name="unit" checked={asked === NO_UNIT} onChange={() => choice.onChoose(NO_UNIT)}>
                  None · <span className="muted">the recipe places every step</span>
                </Choice>
              )}
            </div>
          </fieldset>
        </div>
        {ready && choice.units.some(({ link }) => link?.edge) && (
          <EdgeNotices started={recipe} unit={unit?.name ?? null} />
        )}
        {misfitsOf(asked).length > 0 && (
          <Notice tone="warning" title={`The recipe cannot start ${unit ? `on ${unit.name}` : 'without a unit'}`}>
            <Causes causes={misfitsOf(asked)} />
          </Notice>
        )}
      </div>
    </StartForm>
  );
}
