import * as Menu from '@radix-ui/react-dropdown-menu';
import { useMemo, useRef, type ReactElement } from 'react';
import type { Point } from '../../../engine/edit/layout/index.ts';
import '../../ui/menu.css';
import { verdictOf, type Command, type Situation } from './command.ts';
import { GROUPS } from './commands.ts';

interface CommandMenuProps {
  /** In the window. */
  at: Point;
  situation: Situation;
  onClose: () => void;
  /** Once it has let go of the focus, which the command that was chosen may want. */
  onClosed: (chosen: Command | undefined) => void;
}

/** Only what can be done here. */
export function CommandMenu({ at, situation, onClose, onClosed }: CommandMenuProps): ReactElement {
  const chosen = useRef<Command>(undefined);
  const groups = useMemo(() => {
    const { commands } = situation;
    const offered = Object.values(commands).filter((each) => each !== commands.menu && verdictOf(each, situation).ok);
    return GROUPS.map((name) => offered.filter(({ group }) => group === name)).filter(({ length }) => length > 0);
  }, [situation]);
  return (
    <Menu.Root open modal={false} onOpenChange={onClose}>
      <Menu.Trigger asChild>
        <span aria-hidden style={{ position: 'fixed', left: at.x, top: at.y }} />
      </Menu.Trigger>
      <Menu.Content
        className="menu gestures-menu"
        aria-label="Chart commands"
        aria-labelledby={undefined}
        side="right"
        align="start"
        collisionPadding={8}
        loop
        onContextMenu={(event) => event.preventDefault()}
        onCloseAutoFocus={(event) => {
          event.preventDefault();
          onClosed(chosen.current);
        }}
      >
        {groups.map((commands, index) => (
          <Menu.Group key={index}>
            {commands.map((command) => (
              <Menu.Item
                key={command.label}
                aria-keyshortcuts={command.keys[0]}
                onSelect={() => (chosen.current = command)}
              >
                <command.icon aria-hidden />
                {command.label}
                <kbd aria-hidden>{command.keys[0]}</kbd>
              </Menu.Item>
            ))}
          </Menu.Group>
        ))}
      </Menu.Content>
    </Menu.Root>
  );
}
