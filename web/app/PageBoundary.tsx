import { Component, type ReactNode } from 'react';
import { asError } from '../api/api-error.ts';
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
    if (!this.state.error) return this.props.children;
    return (
      <Page narrow>
        <PageHeader title="This page cannot be shown" subtitle="Running phases are not affected." />
        <Notice tone="danger" action={<Button onClick={() => location.reload()}>Reload</Button>}>
          {this.state.error.message}
        </Notice>
      </Page>
    );
  }
}
