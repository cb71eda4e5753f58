import { useId, useRef, useState, type ComponentProps, type ReactElement } from 'react';
import { Button } from './Button.tsx';

interface GuardedButtonProps extends Omit<ComponentProps<typeof Button>, 'onClick' | 'disabled'> {
  /** Why it cannot be used now, or null. */
  obstacle: string | null;
  /** The edge of the button that the explanation lines up with. */
  explainAt?: 'start' | 'end';
  onClick: () => void;
}

/** Disabled, it still takes the focus and a touch, and answers either by saying why. */
export function GuardedButton({ obstacle, explainAt = 'start', onClick, ...rest }: GuardedButtonProps): ReactElement {
  const id = useId();
  // Only an obstacle that was asked about is explained, and not one that a successful click has just caused.
  const [asked, setAsked] = useState(false);
  const ask = (): void => setAsked(obstacle !== null);
  const drop = (): void => setAsked(false);
  // After a touch the browser may report that a mouse has left, which must not take the answer away.
  const touched = useRef(false);
  return (
    <span className="guarded">
      <Button
        {...rest}
        aria-disabled={obstacle !== null}
        aria-describedby={obstacle === null ? undefined : id}
        onClick={() => {
          ask();
          if (obstacle === null) onClick();
        }}
        onFocus={ask}
        onBlur={drop}
        onMouseEnter={ask}
        onPointerDown={(event) => (touched.current = event.pointerType !== 'mouse')}
        onMouseLeave={() => !touched.current && drop()}
        onKeyDown={(event) => event.key === 'Escape' && drop()}
      />
      {obstacle !== null && (
        <span id={id} role="tooltip" data-at={explainAt} hidden={!asked}>
          {obstacle}
        </span>
      )}
    </span>
  );
}
