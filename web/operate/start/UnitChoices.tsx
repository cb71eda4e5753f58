import { Ban } from 'lucide-react';
import type { ReactElement } from 'react';
import type { UnitView } from '../../../server/protocol/index.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Choice } from '../../ui/Field.tsx';
import { runName } from '../batch/RunLink.tsx';
import { UnitMark } from '../equipment/UnitLink.tsx';

export interface UnitChoice {
  units: UnitView[];
  /** As the address names it. */
  asked: string | null;
  onChoose: (unit: string) => void;
}

export function UnitChoices({
  units,
  asked,
  onChoose,
  fits,
}: UnitChoice & { fits?: (unit: string) => boolean }): ReactElement[] {
  return units.map((unit) => {
    const { name, owner, queue } = unit;
    return (
      <Choice key={name} type="radio" name="unit" checked={name === asked} onChange={() => onChoose(name)}>
        <strong>{name}</strong> ·{' '}
        <span className="muted live-value">
          {owner ? `in use by ${runName(owner)} (${owner.state})` : queue.length > 0 ? 'not in use' : 'free'}
          {queue.length > 0 && `, ${queue.length} waiting`}
        </span>{' '}
        {unit.link && <UnitMark unit={unit} />} {fits?.(name) === false && <Badge icon={Ban}>Does not fit</Badge>}
      </Choice>
    );
  });
}
