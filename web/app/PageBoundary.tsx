import { Component, useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { asError } from '../api/api-error.ts';
import { useLinkLost } from '../api/link.ts';
import { Awaiting } from '../ui/Awaiting.tsx';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Page, PageHeader } from '../ui/Page.tsx';

/** A page that fails, or whose code cannot be fetched, must not take the alarm banner down with it. */
export class PageBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(thrown: unknown): { error: Error } {
    return { error: asError(thrown) };
  }

  override render(): ReactNode {
    return this.state.error ? <Failure error={this.state.error} /> : this.props.children;
  }
}

function Failure({ error }: { error: Error }): ReactElement {
  const lost = useLinkLost();
  const [failedOffline] = useState(lost);
  // A browser never asks twice for code that it once failed to fetch, so only a reload can catch up.
  useEffect(() => {
    if (failedOffline && !lost) location.reload();
  }, [failedOffline, lost]);
  return (
    <Page narrow>
      <PageHeader title="This page cannot be shown" subtitle="Running batches and phases are not affected." />
      {lost ? (
        <Awaiting />
      ) : (
        <Notice tone="danger" action={<Button onClick={() => location.reload()}>Reload</Button>}>
          {error.message}
        </Notice>
      )}
    </Page>
  );
}
