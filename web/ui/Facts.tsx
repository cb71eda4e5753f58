import type { ReactElement, ReactNode } from 'react';
import { Panel } from './Page.tsx';
import './facts.css';

export type Fact = [name: string, value: ReactNode];

/** A panel of names and values. Nothing where there are none. */
export function Facts({
  title,
  facts,
  children,
}: {
  title: string;
  facts: Fact[];
  children?: ReactNode;
}): ReactElement | null {
  if (facts.length === 0) return null;
  return (
    <Panel title={title}>
      <dl className="facts">
        {facts.map(([name, value], index) => (
          <div key={index}>
            <dt>{name}</dt>
            <dd className="live-value">{value}</dd>
          </div>
        ))}
      </dl>
      {children}
    </Panel>
  );
}
