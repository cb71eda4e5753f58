import { Settings2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { JobScope, StationEntry, StationView } from '../../server/protocol/index.ts';
import { useTopic } from '../api/live.ts';
import { useResource } from '../api/use-resource.ts';
import { Awaiting } from '../ui/Awaiting.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { scopeAddress, stationPath } from './addresses.ts';
import { showValue } from './job-text.ts';

const KINDS: Record<StationEntry['kind'], string> = {
  workmaster: 'Work Master',
  equipment: 'Equipment',
  materialclass: 'Material class',
  materialdefinition: 'Material definition',
  personnel: 'Personnel',
  physicalasset: 'Physical asset',
};

/** One scope's configuration, or a choice where there are several. */
export function Stations({ scopes }: { scopes: JobScope[] }): ReactElement {
  const [first] = scopes;
  if (!first) return <Unconfigured />;
  if (scopes.length === 1) return <Station {...first} />;
  return (
    <table className="table runs">
      <thead>
        <tr>
          <th>Scope</th>
          <th>Orders</th>
        </tr>
      </thead>
      <tbody>
        {scopes.map(({ scope, orders }) => (
          <tr key={scope}>
            <td>
              <Link href={`${scopeAddress(scope)}&tab=station`}>{scope}</Link>
            </td>
            <td>{orders}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Station({ scope, orders }: JobScope): ReactElement {
  const { value: station, error } = useResource<StationView>(stationPath(scope), useTopic('jobs')?.revision);
  if (!station) return <Awaiting error={error} />;
  return (
    <>
      <p className="job-lead">
        <strong>{scope}</strong> holds {orders === 1 ? '1 order' : `${orders} orders`}, and{' '}
        {station.limit === null ? 'has no limit' : `its limit is ${station.limit}`}.
      </p>
      {station.entries.length === 0 ? (
        <Unconfigured />
      ) : (
        <table className="table job-table">
          <thead>
            <tr>
              <th>Kind</th>
              <th>Id</th>
              <th>Description</th>
              <th>Runs</th>
            </tr>
          </thead>
          <tbody>
            {Object.keys(KINDS)
              .flatMap((wanted) => station.entries.filter(({ kind }) => kind === wanted))
              .map(({ kind, id, description, recipe, parameters }) => (
                <tr key={`${kind} ${id}`}>
                  <td className="muted job-word">{KINDS[kind]}</td>
                  <td>
                    <strong>{id}</strong>
                  </td>
                  <td>{description}</td>
                  <td>
                    {recipe && (
                      <Link href={`/edit/Recipe/${encodeURIComponent(recipe.name)}`}>
                        {recipe.name}
                        {recipe.version && ` v${recipe.version}`}
                      </Link>
                    )}{' '}
                    <span className="muted">
                      {parameters.map((each) => `${each.id} ${showValue(each)}`).join(' · ')}
                    </span>
                  </td>
                </tr>
              ))}
          </tbody>
        </table>
      )}
    </>
  );
}

export function Unconfigured(): ReactElement {
  return (
    <EmptyState icon={Settings2} title="Nothing is configured">
      An order needs a scope with a Work Master, which names its recipe. An MES sends one in a configuration event.
    </EmptyState>
  );
}
