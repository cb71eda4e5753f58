import { Workflow } from 'lucide-react';
import type { ReactElement } from 'react';
import { useSearchParams } from 'wouter';
import type { DocumentSummary, DocumentVersion } from '../../../server/protocol/index.ts';
import { getAll } from '../../api/client.ts';
import { useTopic } from '../../api/live.ts';
import { useResource } from '../../api/use-resource.ts';
import { LinkButton } from '../../ui/Button.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { Field, Select } from '../../ui/Field.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { Page, PageHeader } from '../../ui/Page.tsx';
import { RoleNotice } from '../RoleNotice.tsx';
import { BatchForm } from './BatchForm.tsx';
import { PhaseForm } from './PhaseForm.tsx';
import './start.css';

const BATCH = { noun: 'batch', kind: 'Recipe', label: 'Recipe', key: 'recipe' } as const;
const PHASE = { noun: 'phase', kind: 'PhaseTemplate', label: 'Phase', key: 'template' } as const;

/** `?recipe=` or `?template=`, and `?unit=`, hold the choices, so that a link can make them. */
export function StartPage(): ReactElement {
  const [query, setQuery] = useSearchParams();
  const { noun, kind, label, key } = query.has('recipe') ? BATCH : PHASE;
  const units = useTopic('units');
  const listed = useResource(`/documents?kind=${kind}`, 0, getAll<DocumentSummary>);
  const onlyRecipe = kind === 'Recipe' && listed.value?.length === 1 ? listed.value[0]?.name : undefined;
  const name = query.get(key) || (query.get('phase') ?? onlyRecipe ?? '');
  const { value: chosen, error } = useResource<DocumentVersion>(
    name ? `/documents/${kind}/${encodeURIComponent(name)}` : null,
  );
  const choose = (field: string, value: string): void =>
    setQuery({ ...Object.fromEntries(query), [field]: value }, { replace: true });
  const choice = units && { units, asked: query.get('unit'), onChoose: (unit: string) => choose('unit', unit) };

  return (
    <Page narrow>
      <PageHeader title={`Start a ${noun}`} />
      <RoleNotice what={`start a ${noun}`} />
      <ErrorNotice error={listed.error ?? error} />
      <div className="panel start">
        {listed.value?.length === 0 ? (
          <EmptyState
            icon={Workflow}
            title={`There is no ${label.toLowerCase()} to start`}
            action={<LinkButton href="/library">Open the library</LinkButton>}
          >
            An author saves a {label.toLowerCase()} in the library first.
          </EmptyState>
        ) : (
          <div className="start-section">
            <Field
              label={label}
              hint={chosen && [`Version ${chosen.version}`, chosen.description].filter(Boolean).join(' · ')}
            >
              <Select value={name} onChange={(event) => choose(key, event.target.value)}>
                <option value="" disabled>
                  Choose a {label.toLowerCase()}…
                </option>
                {listed.value?.map((each) => (
                  <option key={each.name}>{each.name}</option>
                ))}
              </Select>
            </Field>
          </div>
        )}
        {choice && chosen?.document.kind === 'PhaseTemplate' && (
          <PhaseForm key={name} template={chosen.document} choice={choice} />
        )}
        {choice && chosen?.document.kind === 'Recipe' && (
          <BatchForm key={name} recipe={chosen.document} choice={choice} />
        )}
      </div>
    </Page>
  );
}
