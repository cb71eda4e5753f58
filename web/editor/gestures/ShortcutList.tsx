import type { ReactElement } from 'react';
import { Button } from '../../ui/Button.tsx';
import { Dialog, DialogActions } from '../../ui/Dialog.tsx';
import type { Command, CommandSet } from './command.ts';
import { GROUPS } from './commands.ts';

/** The keys of the chart itself and of the editor round it. */
const OTHER_KEYS: Pick<Command, 'label' | 'group' | 'keys'>[] = [
  { label: 'Undo', group: 'Clipboard', keys: ['Ctrl+Z'] },
  { label: 'Redo', group: 'Clipboard', keys: ['Ctrl+Shift+Z'] },
  { label: 'Move the selection', group: 'Go', keys: ['Arrows'] },
  { label: 'Select several steps', group: 'Go', keys: ['Shift+Arrows'] },
  { label: 'Leave a field or a sub-chart', group: 'Go', keys: ['Escape'] },
  { label: 'Zoom in, out and back', group: 'Go', keys: ['+ − 0'] },
];

export function ShortcutList({ commands, onClose }: { commands: CommandSet; onClose: () => void }): ReactElement {
  const rows = [...Object.values(commands), ...OTHER_KEYS].filter(({ keys }) => keys.length > 0);
  return (
    <Dialog
      title="Keyboard shortcuts"
      description="While the chart has the focus. On a Mac, ⌘ serves as Ctrl."
      onClose={onClose}
    >
      <div className="gestures-shortcuts">
        {GROUPS.map((name) => (
          <section key={name}>
            <h3>{name}</h3>
            <dl>
              {rows
                .filter(({ group }) => group === name)
                .map(({ label, keys }) => (
                  <div key={label}>
                    <dt>{label}</dt>
                    <dd>
                      <kbd>{keys[0]}</kbd>
                    </dd>
                  </div>
                ))}
            </dl>
          </section>
        ))}
      </div>
      <DialogActions>
        <Button onClick={onClose}>Close</Button>
      </DialogActions>
    </Dialog>
  );
}
