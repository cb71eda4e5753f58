import type { ReactElement, ReactNode } from 'react';
import type { JobMaterial, JobOrder, JobParameter, JobResponse, JobUsage, Variant } from '../../engine/jobs/index.ts';
import { Time } from '../ui/Time.tsx';
import { showTexts, showValue, unitOf } from './job-text.ts';
import '../operate/readings.css';

const UA_DATE_TIME = 13;

type Fact = [label: string, value: ReactNode];

export function OrderContent({ order }: { order: JobOrder }): ReactElement {
  const { workMasters = [], priority, description, parameters = [] } = order;
  return (
    <>
      <Facts
        facts={[
          ['Description', showTexts(description)],
          ...workMasters.map(({ id }): Fact => ['Work Master', id]),
          ['Priority', priority],
          ['Not before', timeOf(order.startTime)],
          ['Due', timeOf(order.endTime)],
          ...resourceFacts(order),
        ]}
      />
      <Facts title="Parameters" facts={parameterFacts(parameters)} />
    </>
  );
}

export function ResponseContent({ response }: { response: JobResponse }): ReactElement {
  return (
    <>
      <Facts
        facts={[
          ['Started', timeOf(response.startTime) ?? 'no'],
          ['Ended', timeOf(response.endTime)],
          ...resourceFacts(response),
        ]}
      />
      <Facts title="Data" facts={parameterFacts(response.data ?? [])} />
    </>
  );
}

/** Those without a value are left out. */
function Facts({ title, facts }: { title?: string; facts: Fact[] }): ReactElement | null {
  const known = facts.filter(([, value]) => value !== undefined && value !== '');
  if (known.length === 0) return null;
  return (
    <div className="job-facts">
      {title && <h3>{title}</h3>}
      <dl className="readings">
        {known.map(([label, value], index) => (
          <div key={index}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

function timeOf(at: string | undefined): ReactElement | undefined {
  return at ? <Time at={at} /> : undefined;
}

function dateIn(value: Variant | null): string | undefined {
  return value?.UaType === UA_DATE_TIME && typeof value.Value === 'string' ? value.Value : undefined;
}

function parameterFacts(parameters: JobParameter[], parent = ''): Fact[] {
  return parameters.flatMap((parameter): Fact[] => [
    [parent + parameter.id, timeOf(dateIn(parameter.value)) ?? showValue(parameter)],
    ...parameterFacts(parameter.subparameters ?? [], `${parent}${parameter.id} · `),
  ]);
}

function resourceFacts(of: JobOrder | JobResponse): Fact[] {
  const { equipment = [], materials = [], personnel = [], physicalAssets = [] } = of;
  return [
    ...equipment.map((each) => usageFact('Equipment', each.id, each)),
    ...materials.map((each) => usageFact('Material', materialName(each), each)),
    ...personnel.map((each) => usageFact('Personnel', each.id, each)),
    ...physicalAssets.map((each) => usageFact('Physical asset', each.id, each)),
  ];
}

function materialName({ materialClassId, materialDefinitionId, materialLotId, materialSublotId }: JobMaterial): string {
  const lot = materialLotId && `lot ${materialLotId}`;
  return [materialClassId, materialDefinitionId, lot, materialSublotId].filter(Boolean).join(' · ');
}

function usageFact(kind: string, name: string, { use, quantity, engineeringUnits }: JobUsage): Fact {
  const amount = quantity && [quantity, unitOf(engineeringUnits)].filter(Boolean).join(' ');
  return [use ? `${kind}: ${use.replace(/^material /i, '')}` : kind, [name, amount].filter(Boolean).join(' · ')];
}
