import type { ReactElement } from 'react';
import type { ElementStatus } from '../../../engine/batch/status-types.ts';
import type { OutputSpec, Scalar } from '../../../engine/documents/model.ts';
import { nounOf } from '../../../engine/edit/kinds.ts';
import type { BatchView } from '../../../server/protocol/index.ts';
import { useLink } from '../../api/link.ts';
import { Facts, type Fact } from '../../ui/Facts.tsx';
import { Meter } from '../../ui/Meter.tsx';
import { showElapsed, showOutcome, showQuantity } from '../../ui/show.ts';
import { Time } from '../../ui/Time.tsx';
import { Age } from '../Age.tsx';
import { elapsedSecondsOf } from './element-status.ts';
import { useOutputs } from './use-outputs.ts';
import type { Pinned } from './use-pinned.ts';

/** Of all the phases below an element. Each phase still lists all of its own. */
const OUTPUTS_LISTED = 100;

interface ElementDetailsProps {
  batch: BatchView;
  /** Undefined for the recipe. */
  element: ElementStatus | undefined;
  pinned: Pinned;
}

export function ElementDetails({ batch, element, pinned }: ElementDetailsProps): ReactElement {
  const { status } = batch;
  const own = element ?? status;
  const outputsBelow = useOutputs(own.children, batch.pins);
  const nowMs = useLink((link) => link.serverMs);
  const elapsedSeconds = elapsedSecondsOf(own, nowMs);
  const created: Fact[] = [
    ['Created', <Time key="at" at={batch.createdAt} />],
    ['By', batch.createdBy],
  ];
  const times: Fact[] = element ? [] : created;
  times.push(['Started', own.startedAt ? <Time at={own.startedAt} /> : 'not yet']);
  if (own.endedAt) times.push(['Ended', <Time key="at" at={own.endedAt} />]);
  if (elapsedSeconds !== null) times.push([own.endedAt ? 'Took' : 'Elapsed', showElapsed(elapsedSeconds)]);

  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so the keyboard must reach it
    <section className="element-details" aria-label="Details" tabIndex={0}>
      <Facts title="Time" facts={times}>
        {own.budget && <Budget {...own.budget} />}
      </Facts>
      <Facts title="Parameters" facts={valuesOf(pinned.parameters, own.parameters, 'set at its start')} />
      <Facts
        title={outputsBelow.length > OUTPUTS_LISTED ? `The last ${OUTPUTS_LISTED} outputs` : 'Outputs'}
        facts={
          element?.level === 'Phase'
            ? valuesOf(pinned.outputs, element.outputs, 'not assigned')
            : outputsBelow.slice(-OUTPUTS_LISTED).map(({ name, value, spec = {} }) => [name, showOutcome(value, spec)])
        }
      />
      {!element && <Facts title="Results" facts={resultsOf(batch)} />}
      {!element && (
        <Facts
          title="Pinned versions"
          facts={batch.pins.map(({ kind, name, version }) => [name, `${nounOf(kind)} v${version}`])}
        />
      )}
    </section>
  );
}

function valuesOf(declared: OutputSpec[], values: Record<string, Scalar>, otherwise: string): Fact[] {
  const given = new Map(Object.entries(values));
  return declared.map((spec) => {
    const value = given.get(spec.name);
    return [spec.name, value === undefined ? otherwise : showOutcome(value, spec)];
  });
}

function resultsOf({ status }: BatchView): Fact[] {
  return [
    ...status.awaitedResults.map(({ name, askedAt }): Fact => [
      name,
      <>
        awaited for <Age since={askedAt} />
      </>,
    ]),
    ...status.keptResults.map(({ name, value, unit }): Fact => [
      name,
      `${showQuantity(value, { unit })}, kept until awaited`,
    ]),
  ];
}

function Budget({ seconds, spentSeconds }: NonNullable<ElementStatus['budget']>): ReactElement {
  const spent = spentSeconds >= seconds;
  return (
    <div className="budget">
      <span className="live-value">
        {showElapsed(spentSeconds)} of its budget of {showElapsed(seconds)} {spent && <strong>· used up</strong>}
      </span>
      <Meter value={spentSeconds} of={seconds} tone={spent ? 'warning' : 'neutral'} />
    </div>
  );
}
