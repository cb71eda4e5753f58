import type { ReactElement } from 'react';
import type { LinkShape, Point, RailShape } from '../../engine/edit/layout/index.ts';
import { AlterationMark } from './AlterationMark.tsx';
import { FlagMark } from './FlagMark.tsx';
import { figureAttributes, type Look } from './look.ts';

const ARROW_DEGREES = { right: 0, down: 90, left: 180, up: 270 };
/** How far from its ends a link starts to cut a gap in the lines that it crosses, so that its junctions stay whole. */
const JUNCTION = 5;

function pathThrough(points: Point[]): string {
  return points.map(({ x, y }, index) => `${index === 0 ? 'M' : 'L'}${x} ${y}`).join('');
}

function lengthOf(points: Point[]): number {
  return points.reduce((sum, { x, y }, index) => {
    const from = points[index - 1] ?? { x, y };
    return sum + Math.abs(x - from.x) + Math.abs(y - from.y);
  }, 0);
}

export function LinkFigure({ shape, look }: { shape: LinkShape; look: Look }): ReactElement {
  const path = pathThrough(shape.points);
  const between = Math.max(0, lengthOf(shape.points) - 2 * JUNCTION);
  return (
    <div className="chart-line" data-interlock={shape.interlock} {...figureAttributes(look, [])}>
      <svg aria-hidden>
        <path className="chart-gap" d={path} strokeDasharray={`0 ${JUNCTION} ${between} ${JUNCTION}`} />
        <path className="chart-stroke" d={path} />
        {shape.owner !== null && <path className="chart-reach" d={path} />}
        {shape.arrows.map(({ tip, heading }) => (
          <path
            key={heading}
            className="chart-arrow"
            d="M0 0l-10 -4.5v9z"
            transform={`translate(${tip.x} ${tip.y}) rotate(${ARROW_DEGREES[heading]})`}
          />
        ))}
      </svg>
      <FlagMark flag={look.flag} />
      <AlterationMark look={look} />
    </div>
  );
}

export function RailFigure({ shape, look }: { shape: RailShape; look: Look }): ReactElement {
  const { width, height } = shape.box;
  const middle = `M0 ${height / 2}h${width}`;
  return (
    <div className="chart-line" data-rail={shape.double ? 'double' : 'single'} {...figureAttributes(look, [])}>
      <svg aria-hidden>
        {shape.double && <path className="chart-gap" d={middle} />}
        <path className="chart-stroke" d={shape.double ? `M0 0h${width}M0 ${height}h${width}` : middle} />
        {shape.owner !== null && <path className="chart-reach" d={middle} />}
      </svg>
      <FlagMark flag={look.flag} />
      <AlterationMark look={look} />
    </div>
  );
}
