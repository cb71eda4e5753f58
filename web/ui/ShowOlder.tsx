import type { ReactElement } from 'react';
import { Button } from './Button.tsx';
import './page.css';

/** The foot of a list that has more. Nothing at the list's end. */
export function ShowOlder({ more }: { more: (() => void) | null }): ReactElement | null {
  return (
    more && (
      <div className="show-older">
        <Button variant="quiet" onClick={more}>
          Show older
        </Button>
      </div>
    )
  );
}
