import { Inbox } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTopic } from '../../api/live.ts';
import { LinkButton } from '../../ui/Button.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { Page, PageHeader } from '../../ui/Page.tsx';
import { PromptList } from './PromptList.tsx';

export function InboxPage(): ReactElement {
  const prompts = useTopic('prompts');
  return (
    <Page narrow>
      <PageHeader title="Prompts" subtitle="What every batch and phase is asking, oldest first." />
      <PromptList prompts={prompts ?? []} withPhase />
      {prompts?.length === 0 && (
        <div className="panel">
          <EmptyState
            icon={Inbox}
            title="No open prompts"
            action={<LinkButton href="/overview">Go to the overview</LinkButton>}
          >
            When a phase asks something, it appears here at once.
          </EmptyState>
        </div>
      )}
    </Page>
  );
}
