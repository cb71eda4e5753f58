import { ShieldAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { GuardShape } from '../../engine/edit/layout/index.ts';
import { AlterationMark } from './AlterationMark.tsx';
import { FlagMark } from './FlagMark.tsx';
import { figureAttributes, placed, type Look } from './look.ts';

export function GuardFigure({ shape, look }: { shape: GuardShape; look: Look }): ReactElement {
  const { interlock, condition, caption, rows, bar, label } = shape;
  const rank = look.alteration === 'removed' ? null : shape.rank;
  const facts = [condition ? `When ${condition}` : 'No condition', rank !== null && `Tried as number ${rank}`];
  return (
    <div className="chart-guard" data-interlock={interlock} {...figureAttributes(look, facts)}>
      <div className="chart-bar" style={placed(bar)}>
        {rank !== null && (
          <span className="chart-rank" title={`Tried as number ${rank}`}>
            {rank}
          </span>
        )}
      </div>
      <div className="chart-condition" data-empty={condition === ''} style={placed(label)} title={condition}>
        {caption && (
          <div className="chart-caption">
            {interlock && <ShieldAlert aria-hidden />}
            {caption}
          </div>
        )}
        {rows.map((row, index) => (
          <div key={index}>{row}</div>
        ))}
      </div>
      <FlagMark flag={look.flag} />
      <AlterationMark look={look} />
    </div>
  );
}
