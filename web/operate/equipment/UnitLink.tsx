/** Whether a unit is real, how it is reached, and what its edge runtime would do alone. */
import { Cable, ShieldCheck, ShieldOff, Unplug } from 'lucide-react';
import type { ReactElement } from 'react';
import type { LinkView, UnitView } from '../../../server/protocol/index.ts';
import { Badge } from '../../ui/Badge.tsx';
import { showCause } from '../../ui/show.ts';
import './unit-link.css';

const ARMED = { holdingChart: 'the holding chart', safeStateChart: 'the safe-state chart' };

export function UnitMark({ unit: { simulated, link } }: { unit: UnitView }): ReactElement | null {
  if (!link) return simulated ? <Badge>Simulated</Badge> : null;
  const down = link.problem !== null;
  return (
    <span className="live-value unit-mark">
      <Badge tone={down ? 'warning' : 'neutral'} icon={down ? Unplug : Cable}>
        {down ? 'Real · no link' : 'Real'}
      </Badge>
    </span>
  );
}

/** Beside the state, which alone would say that the run moves. */
export function ApartMark(): ReactElement {
  return (
    <Badge tone="danger" icon={Unplug}>
      Cut off
    </Badge>
  );
}

/** What is armed is not told while there is a problem: a runtime that is out of reach may have run it already. */
export function UnitLink({ link: { endpoint, edge, problem, armed } }: { link: LinkView }): ReactElement {
  const Shield = armed ? ShieldCheck : ShieldOff;
  return (
    <ul className="unit-link">
      <li>
        <Cable aria-hidden />
        <span>
          {endpoint}, {edge === null ? 'directly' : `through the edge runtime ${edge}`}
        </span>
      </li>
      {problem !== null && (
        <li data-problem>
          <Unplug aria-hidden />
          <span className="live-value">{showCause(problem)}</span>
        </li>
      )}
      {problem === null && edge !== null && (
        <li>
          <Shield aria-hidden />
          <span className="live-value">
            {armed ? `Armed: ${ARMED[armed]} runs if the server is cut off` : 'Nothing is armed'}
          </span>
        </li>
      )}
    </ul>
  );
}
