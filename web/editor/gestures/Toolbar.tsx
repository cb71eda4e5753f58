import { startTransition, useEffect, useMemo, useState, type KeyboardEvent, type ReactElement } from 'react';
import { Button } from '../../ui/Button.tsx';
import { verdictOf, type Command, type Situation } from './command.ts';

/** Each tool tries its edit, which on a long chart must hold up neither the drawing nor typing. A click asks afresh. */
const SETTLE_MS = 120;
const TYPING_SETTLE_MS = 1_000;
const MOVES = new Map([
  ['ArrowLeft', -1],
  ['ArrowRight', 1],
]);

interface ToolProps {
  command: Command;
  situation: Situation;
  isTabStop: boolean;
  onFocus: () => void;
  onRun: (command: Command) => void;
}

/** It still takes a click when it is not available, and answers by saying why. */
function Tool({ command, situation, isTabStop, onFocus, onRun }: ToolProps): ReactElement {
  const { label, icon, tool, keys, group } = command;
  const verdict = useMemo(() => verdictOf(command, situation), [command, situation]);
  return (
    <Button
      variant="quiet"
      size="small"
      icon={icon}
      data-group={group}
      aria-label={label}
      aria-keyshortcuts={keys.join(' ')}
      aria-disabled={!verdict.ok}
      title={`${label} (${keys[0]})${verdict.ok ? '' : `\n${verdict.message}`}`}
      tabIndex={isTabStop ? 0 : -1}
      onFocus={onFocus}
      onClick={() => onRun(command)}
    >
      {tool && <span>{tool}</span>}
    </Button>
  );
}

function moveFocus({ key, currentTarget }: KeyboardEvent<HTMLElement>): void {
  const move = MOVES.get(key);
  const buttons = [...currentTarget.querySelectorAll('button')];
  if (move) buttons.at((buttons.findIndex((each) => each === document.activeElement) + move) % buttons.length)?.focus();
}

export function Toolbar({
  situation,
  typing,
  onRun,
}: Pick<ToolProps, 'situation' | 'onRun'> & { typing: boolean }): ReactElement {
  const [settled, setSettled] = useState(situation);
  const onlyText = typing && situation.selected === settled.selected;
  useEffect(() => {
    const timer = setTimeout(
      () => startTransition(() => setSettled(situation)),
      onlyText ? TYPING_SETTLE_MS : SETTLE_MS,
    );
    return () => clearTimeout(timer);
  }, [situation, onlyText]);
  const tools = Object.values(situation.commands).filter(
    ({ tool, reads }) => tool !== undefined && (situation.editable || reads),
  );
  const [last, setLast] = useState<Command>();
  const tabStop = last && tools.includes(last) ? last : tools[0];
  return (
    <div className="gestures-toolbar" role="toolbar" aria-label="Chart tools" tabIndex={-1} onKeyDown={moveFocus}>
      {tools.map((command) => (
        <Tool
          key={command.label}
          command={command}
          situation={settled}
          isTabStop={command === tabStop}
          onFocus={() => setLast(command)}
          onRun={onRun}
        />
      ))}
    </div>
  );
}
