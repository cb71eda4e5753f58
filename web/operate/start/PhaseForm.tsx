import type { ReactElement } from 'react';
import type { PhaseTemplate } from '../../../engine/documents/model.ts';
import type { UnitView } from '../../../server/protocol/index.ts';
import { Notice } from '../../ui/Notice.tsx';
import { showCause } from '../../ui/show.ts';
import { EdgeNotices } from './EdgeNotices.tsx';
import { StartForm } from './StartForm.tsx';
import { UnitChoices, type UnitChoice } from './UnitChoices.tsx';

export function PhaseForm({ template, choice }: { template: PhaseTemplate; choice: UnitChoice }): ReactElement {
  const { cmRoles = [], parameters = [] } = template.spec;
  const lacking = ({ roles }: UnitView): string[] => cmRoles.filter((role) => !Object.hasOwn(roles, role));
  const fitting = choice.units.filter((each) => lacking(each).length === 0);
  const asked = choice.units.find(({ name }) => name === choice.asked);
  // Another unit never stands in for the one that was asked for.
  const unit = asked ? fitting.find((each) => each === asked) : fitting.length === 1 ? fitting[0] : undefined;
  return (
    <StartForm
      noun="phase"
      parameters={parameters}
      order={() => ({ template: template.metadata.name, unit: unit?.name })}
      verb={unit ? `Start on ${unit.name}` : 'Choose a unit'}
      ready={unit?.owner === null}
      notice={
        unit?.owner && (
          <Notice>
            {unit.name} is in use. It is free again when its {unit.owner.kind} is done with it.
          </Notice>
        )
      }
    >
      <fieldset className="start-section">
        <legend>Unit</legend>
        {fitting.length === 0 && (
          <Notice tone="warning" title="No unit fits this phase">
            An author must first add a unit{cmRoles.length > 0 && ` with the roles ${cmRoles.join(', ')}`}.
          </Notice>
        )}
        {asked && !unit && (
          <Notice>
            {asked.name} cannot run this phase: it has no {lacking(asked).join(', ')}.
          </Notice>
        )}
        <UnitChoices units={fitting} asked={unit?.name ?? null} onChoose={choice.onChoose} />
        {unit?.link?.problem && (
          <Notice tone="warning" title={`${unit.name} cannot be reached`}>
            {showCause(unit.link.problem)}
          </Notice>
        )}
        {unit?.link?.edge && <EdgeNotices started={template} unit={unit.name} />}
      </fieldset>
    </StartForm>
  );
}
