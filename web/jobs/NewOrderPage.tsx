import type { ReactElement } from 'react';
import { useSearchParams } from 'wouter';
import type { DocumentVersion, JobScope, StationEntry, StationView } from '../../server/protocol/index.ts';
import { getAll } from '../api/client.ts';
import { useResource } from '../api/use-resource.ts';
import { RoleNotice } from '../operate/RoleNotice.tsx';
import { Field, Select } from '../ui/Field.tsx';
import { ErrorNotice, Notice } from '../ui/Notice.tsx';
import { Page, PageHeader } from '../ui/Page.tsx';
import { stationPath } from './addresses.ts';
import { OrderForm } from './OrderForm.tsx';
import { Unconfigured } from './Stations.tsx';
import '../operate/start/start.css';
import './jobs.css';

function recipePath({ name, version }: NonNullable<StationEntry['recipe']>): string {
  return `/documents/Recipe/${encodeURIComponent(name)}${version ? `/versions/${version}` : ''}`;
}

/** `?scope=` and `?workMaster=` hold the choices. Where there is only one, it is made. */
export default function NewOrderPage(): ReactElement {
  const [query, setQuery] = useSearchParams();
  const chosen = (field: string, options: string[]): string =>
    options.find((option) => options.length === 1 || option === query.get(field)) ?? '';

  const listed = useResource('/jobs/scopes', 0, getAll<JobScope>);
  const scopes = listed.value?.map((each) => each.scope) ?? [];
  const scope = chosen('scope', scopes);
  const station = useResource<StationView>(scope ? stationPath(scope) : null);
  const masters = station.value?.entries.filter(({ kind }) => kind === 'workmaster') ?? [];
  const ids = masters.map(({ id }) => id);
  const master = masters.find(({ id }) => id === chosen('workMaster', ids));
  const recipe = useResource<DocumentVersion>(master?.recipe ? recipePath(master.recipe) : null);
  const document = recipe.value?.document;

  const choice = (field: string, options: string[]): ReactElement => (
    <Select
      value={chosen(field, options)}
      onChange={(event) => setQuery({ scope, [field]: event.target.value }, { replace: true })}
    >
      <option value="" disabled>
        Choose…
      </option>
      {options.map((option) => (
        <option key={option} value={option}>
          {option}
        </option>
      ))}
    </Select>
  );

  return (
    <Page narrow>
      <PageHeader title="New order" />
      <RoleNotice what="store an order" permission="order" />
      <ErrorNotice error={listed.error ?? station.error ?? recipe.error} />
      <div className="panel start">
        <div className="start-section job-fields">
          <Field label="Scope">{choice('scope', scopes)}</Field>
          <Field label="Work Master" hint={recipe.value && `Runs ${recipe.value.name} v${recipe.value.version}`}>
            {choice('workMaster', ids)}
          </Field>
        </div>
        {(listed.value?.length === 0 || (station.value && masters.length === 0)) && <Unconfigured />}
        {master && !master.recipe && (
          <Notice>The data of this Work Master is not of a schema that can run here.</Notice>
        )}
        {master && document?.kind === 'Recipe' && (
          <OrderForm key={`${scope} ${master.id}`} scope={scope} master={master} recipe={document} />
        )}
      </div>
    </Page>
  );
}
