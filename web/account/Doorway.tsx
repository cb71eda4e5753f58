import type { ReactElement, ReactNode } from 'react';
import { Brand } from '../ui/Brand.tsx';
import { PageHeader } from '../ui/Page.tsx';
import './account.css';

interface DoorwayProps {
  title: string;
  subtitle?: string;
  onSubmit: () => void;
  children: ReactNode;
}

/** The lone form that someone sees before they are signed in. */
export function Doorway({ title, subtitle, onSubmit, children }: DoorwayProps): ReactElement {
  return (
    <main className="doorway">
      <Brand />
      <form
        className="panel"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        <PageHeader title={title} subtitle={subtitle} />
        {children}
      </form>
    </main>
  );
}
