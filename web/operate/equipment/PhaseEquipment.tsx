import type { ReactElement } from 'react';
import type { PhaseView, UnitView } from '../../../server/protocol/index.ts';
import { useTopic } from '../../api/live.ts';
import { useResource } from '../../api/use-resource.ts';
import { Notice } from '../../ui/Notice.tsx';
import { Panel } from '../../ui/Page.tsx';
import { UnitLink, UnitMark } from './UnitLink.tsx';

/** How the units of a phase that has not ended are reached, and what stands in for its holding chart at the edge. */
export function PhaseEquipment({ phase }: { phase: PhaseView }): ReactElement {
  // The topic carries every tag of the plant, so a simulated phase does without it.
  const { value: unit } = useResource<UnitView>(phase.unit === '' ? null : `/units/${encodeURIComponent(phase.unit)}`);
  const { edgeNotice } = phase.status;
  return (
    <>
      {edgeNotice && <Notice tone={unit?.link?.edge ? 'warning' : 'neutral'}>{edgeNotice}</Notice>}
      {unit?.link && <Links phase={phase} />}
    </>
  );
}

function Links({ phase }: { phase: PhaseView }): ReactElement {
  const names = new Set([phase.unit, ...phase.tags.map(({ address }) => address.slice(0, address.indexOf('/')))]);
  const units = useTopic('units')?.filter(({ name }) => names.has(name)) ?? [];
  return (
    <Panel title="Equipment">
      <ul className="phase-items">
        {units.map((unit) => (
          <li key={unit.name}>
            <p className="phase-item-head">
              <strong>{unit.name}</strong>
              <UnitMark unit={unit} />
            </p>
            {unit.link && <UnitLink link={unit.link} />}
          </li>
        ))}
      </ul>
    </Panel>
  );
}
