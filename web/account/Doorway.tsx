import type { ReactElement, ReactNode } from 'react';
import { Brand } from '../ui/Brand.tsx';
import { Form } from '../ui/Form.tsx';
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
      <Form className="panel" onSubmit={onSubmit}>
        <PageHeader title={title} subtitle={subtitle} />
        {children}
      </Form>
    </main>
  );
}
