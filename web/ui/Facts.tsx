import type { ReactElement, ReactNode } from 'react';
import type { OutputSpec, Scalar } from '../../engine/documents/model.ts';
import { Panel } from './Page.tsx';
import { showQuantity, withoutNoise } from './show.ts';
import './facts.css';

export type Fact = [name: string, value: ReactNode];

export function valuesOf(declared: OutputSpec[], values: Record<string, Scalar>, otherwise: string): Fact[] {
  const given = new Map(Object.entries(values));
  return declared.map((spec) => {
    const value = given.get(spec.name);
    return [spec.name, value === undefined ? otherwise : showQuantity(withoutNoise(value), spec)];
  });
}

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
