import { useRef, useState } from 'react';
import { asError } from './api-error.ts';

export interface Action {
  /** Does nothing while an earlier call is under way, so that a double tap acts once. */
  run: (work: () => Promise<unknown>) => void;
  busy: boolean;
  error: Error | null;
  dismissError: () => void;
}

export function useAction(): Action {
  const underWay = useRef(false);
  const [progress, setProgress] = useState<Pick<Action, 'busy' | 'error'>>({ busy: false, error: null });
  const settle = (error: Error | null): void => {
    underWay.current = false;
    setProgress({ busy: false, error });
  };
  const run: Action['run'] = (work) => {
    if (underWay.current) return;
    underWay.current = true;
    setProgress({ busy: true, error: null });
    work().then(
      () => settle(null),
      (thrown: unknown) => settle(asError(thrown)),
    );
  };
  return { run, ...progress, dismissError: () => setProgress({ ...progress, error: null }) };
}
