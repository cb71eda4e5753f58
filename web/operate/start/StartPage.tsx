import { Workflow } from 'lucide-react';
import type { ReactElement } from 'react';
import { useSearchParams } from 'wouter';
import type { DocumentSummary, DocumentVersion } from '../../../server/protocol/index.ts';
import { useTopic } from '../../api/live.ts';
import { getAll } from '../../api/client.ts';
import { useResource } from '../../api/use-resource.ts';
import { LinkButton } from '../../ui/Button.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { Field, Select } from '../../ui/Field.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { Page, PageHeader } from '../../ui/Page.tsx';
import { RoleNotice } from '../RoleNotice.tsx';
import { StartForm } from './StartForm.tsx';
import './start.css';

/** `?template=` and `?unit=` hold the choices, so that a link can make them. */
export function StartPage(): ReactElement {
  const [query, setQuery] = useSearchParams();
  const name = query.get('template') ?? '';
  const units = useTopic('units');
  const templates = useResource('/documents?kind=PhaseTemplate', 0, getAll<DocumentSummary>);
  const chosen = useResource<DocumentVersion>(name ? `/documents/PhaseTemplate/${encodeURIComponent(name)}` : null);
  const choose = (key: string, value: string): void =>
    setQuery({ ...Object.fromEntries(query), [key]: value }, { replace: true });
  const template = chosen.value;

  return (
    <Page narrow>
      <PageHeader title="Start a phase" />
      <RoleNotice what="start a phase" />
      <ErrorNotice error={templates.error ?? chosen.error} />
      <div className="panel start">
        {templates.value?.length === 0 ? (
          <EmptyState
            icon={Workflow}
            title="There is no phase to start"
            action={<LinkButton href="/library">Open the library</LinkButton>}
          >
            An author saves a phase in the library first.
          </EmptyState>
        ) : (
          <div className="start-section">
            <Field
              label="Phase"
              hint={template && [`Version ${template.version}`, template.description].filter(Boolean).join(' · ')}
            >
              <Select value={name} onChange={(event) => choose('template', event.target.value)}>
                <option value="" disabled>
                  Choose a phase…
                </option>
                {templates.value?.map((each) => (
                  <option key={each.name}>{each.name}</option>
                ))}
              </Select>
            </Field>
          </div>
        )}
        {template?.document.kind === 'PhaseTemplate' && units && (
          <StartForm
            key={name}
            template={template.document}
            units={units}
            askedUnit={query.get('unit')}
            onChooseUnit={(unit) => choose('unit', unit)}
          />
        )}
      </div>
    </Page>
  );
}
