import type { ReactElement } from 'react';
import type { Tone } from './Badge.tsx';
import './meter.css';

/** A bar for the eye alone: the same figures always stand beside it in words. */
export function Meter({ value, of, tone = 'active' }: { value: number; of: number; tone?: Tone }): ReactElement {
  return (
    <span className="meter" data-tone={tone} aria-hidden>
      <span style={{ width: `${of > 0 ? Math.min(100, (100 * value) / of) : 0}%` }} />
    </span>
  );
}
