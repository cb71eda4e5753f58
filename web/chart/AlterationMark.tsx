import type { ReactElement } from 'react';
import type { Alteration } from '../../engine/edit/diff-chart.ts';
import { ALTERATIONS } from './alterations.ts';
import type { Look } from './look.ts';

export function AlterationSign({ how }: { how: Alteration }): ReactElement {
  const { word, icon: Icon } = ALTERATIONS[how];
  return (
    <span className="alteration-sign" data-altered={how} title={word}>
      <Icon aria-hidden />
    </span>
  );
}

/** One for each element, however many shapes it has. */
export function AlterationMark({ look: { element, alteration } }: { look: Look }): ReactElement | null {
  return element && alteration && <AlterationSign how={alteration} />;
}
