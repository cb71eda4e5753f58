import { Compass } from 'lucide-react';
import type { ReactElement } from 'react';
import { LinkButton } from './Button.tsx';
import { EmptyState } from './EmptyState.tsx';
import { Page, PageHeader } from './Page.tsx';

export function NotFound(): ReactElement {
  return (
    <Page narrow>
      <PageHeader title="Not found" />
      <div className="panel">
        <EmptyState
          icon={Compass}
          title="There is nothing at this address"
          action={<LinkButton href="/overview">Go to the overview</LinkButton>}
        >
          Check the address, or look for it among the batches and recent phases.
        </EmptyState>
      </div>
    </Page>
  );
}
