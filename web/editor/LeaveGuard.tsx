import { useEffect, useRef, useState, type ReactElement } from 'react';
import { useLocation } from 'wouter';
import { Button } from '../ui/Button.tsx';
import { Dialog, DialogActions } from '../ui/Dialog.tsx';

/** While it is rendered, a link, the Back button, a reload and closing the tab all ask first. */
export function LeaveGuard({ name, onDiscard }: { name: string; onDiscard: () => void }): ReactElement | null {
  const [, navigate] = useLocation();
  const [held, setHeld] = useState<NavigationDestination | null>(null);
  const allowed = useRef(false);
  useEffect(() => {
    const listening = new AbortController();
    const hold = (event: NavigateEvent): void => {
      if (allowed.current || !event.cancelable || event.hashChange || !event.destination.sameDocument) return;
      event.preventDefault();
      setHeld(event.destination);
    };
    window.navigation?.addEventListener('navigate', hold, listening);
    window.addEventListener('beforeunload', (event) => event.preventDefault(), listening);
    return () => listening.abort();
  }, []);

  if (!held) return null;
  const leave = (): void => {
    allowed.current = true;
    onDiscard();
    // Only an entry of the history has a key.
    if (held.key) navigation.traverseTo(held.key);
    else navigate(held.url);
  };
  return (
    <Dialog
      title="Leave without saving?"
      description={`Your changes to ${name} are not in any version yet.`}
      onClose={() => setHeld(null)}
    >
      <DialogActions>
        <Button onClick={() => setHeld(null)}>Keep editing</Button>
        <Button variant="danger" onClick={leave}>
          Discard and leave
        </Button>
      </DialogActions>
    </Dialog>
  );
}
