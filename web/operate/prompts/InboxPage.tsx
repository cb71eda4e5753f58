import { Inbox } from 'lucide-react';
import type { ReactElement } from 'react';
import { useLinkLost } from '../../api/link.ts';
import { useTopic } from '../../api/live.ts';
import { LinkButton } from '../../ui/Button.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Page, PageHeader } from '../../ui/Page.tsx';
import { PromptList } from './PromptList.tsx';

export function InboxPage(): ReactElement {
  const prompts = useTopic('prompts');
  // The top bar keeps the topic's last value, and an old "none" says nothing about now.
  const lost = useLinkLost();
  return (
    <Page narrow>
      <PageHeader title="Prompts" subtitle="What every batch and phase is asking, oldest first." />
      {lost && <Notice>Nothing is known about what is asked now. It appears when the server is back.</Notice>}
      <PromptList prompts={prompts ?? []} withPhase />
      {prompts?.length === 0 && !lost && (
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
