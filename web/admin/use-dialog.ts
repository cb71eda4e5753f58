import { useState, type ReactElement } from 'react';

interface DialogSlot {
  dialog: ReactElement | null;
  open: (dialog: ReactElement) => void;
  close: () => void;
  /** Changes as a dialog closes, when the list behind it is to be fetched again. */
  revision: number;
}

export function useDialog(): DialogSlot {
  const [dialog, open] = useState<ReactElement | null>(null);
  const [revision, setRevision] = useState(0);
  const close = (): void => {
    open(null);
    setRevision((count) => count + 1);
  };
  return { dialog, open, close, revision };
}
