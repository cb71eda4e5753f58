import * as Radix from '@radix-ui/react-dialog';
import { useState, type ReactElement, type ReactNode } from 'react';
import './dialog.css';

interface DialogProps {
  title: string;
  description: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered. A touch beside it does not close it, so that nothing typed is lost. */
export function Dialog({ title, description, onClose, children }: DialogProps): ReactElement {
  const [opener] = useState(document.activeElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="dialog-scrim">
          <Radix.Content
            className="dialog"
            onInteractOutside={(event) => event.preventDefault()}
            onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
          >
            <div>
              <Radix.Title className="dialog-title">{title}</Radix.Title>
              <Radix.Description className="muted">{description}</Radix.Description>
            </div>
            {children}
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

export function DialogActions({ children }: { children: ReactNode }): ReactElement {
  return <div className="dialog-actions">{children}</div>;
}
