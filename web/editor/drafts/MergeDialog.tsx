import { useMemo, useState, type ReactElement } from 'react';
import { lineChanges, mergeTexts, type Collision, type Side } from '../../../engine/edit/merge.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog, DialogActions } from '../../ui/Dialog.tsx';
import { Choice } from '../../ui/Field.tsx';
import { GuardedButton } from '../../ui/GuardedButton.tsx';
import { counted } from '../library/kinds.ts';
import type { Fork } from './draft-keeper.ts';

function Lines({
  above = [],
  removed = [],
  added = [],
}: Partial<Record<'above' | 'removed' | 'added', string[]>>): ReactElement {
  return (
    <pre className="merge-lines">
      {above.length > 0 && <span className="muted">{above.map((line) => `  ${line}`).join('\n')}</span>}
      {removed.length > 0 && <del>{removed.map((line) => `− ${line}`).join('\n')}</del>}
      {added.length > 0 && <ins>{added.map((line) => `+ ${line}`).join('\n')}</ins>}
    </pre>
  );
}

interface CollisionProps {
  collision: Collision;
  side: Side | undefined;
  onChoose: (side: Side) => void;
}

function CollisionChoice({ collision, side, onChoose }: CollisionProps): ReactElement {
  const { line, above, mine, theirs } = collision;
  const choice = (value: Side, label: string): ReactElement => (
    <Choice type="radio" name={`line-${line}`} checked={side === value} onChange={() => onChoose(value)}>
      {label}
    </Choice>
  );
  const option = (value: Side, label: string, lines: string[]): ReactElement => (
    <div>
      {choice(value, label)}
      <Lines above={above} added={lines} />
      {lines.length === 0 && <p className="muted small">The lines here are removed.</p>}
    </div>
  );
  return (
    <fieldset className="merge-collision">
      <legend>Both changed line {line}</legend>
      {option('mine', 'Keep mine', mine)}
      {option('theirs', 'Take theirs', theirs)}
      {mine.length > 0 && theirs.length > 0 && choice('both', 'Keep both, theirs first')}
    </fieldset>
  );
}

export function MergeDialog({
  title,
  fork,
  onClose,
}: {
  title: string;
  fork: Fork;
  onClose: () => void;
}): ReactElement {
  const { collisions, text } = useMemo(() => mergeTexts(fork.ancestor, fork.mine, fork.theirs), [fork]);
  const changes = useMemo(() => lineChanges(fork.ancestor, fork.theirs), [fork]);
  const [sides, setSides] = useState(() => collisions.map((): Side | undefined => undefined));
  const chosen = sides.filter((side) => side !== undefined);
  const left = collisions.length - chosen.length;
  const outlook =
    collisions.length === 0
      ? 'None of their changes collides with yours.'
      : `You both changed ${counted(collisions.length, 'place')}. Every other change is kept.`;
  return (
    <Dialog
      title={title}
      description={`${outlook} The result becomes your draft, and can be undone.`}
      onClose={onClose}
    >
      <div className="merge stack">
        {collisions.map((collision, index) => (
          <CollisionChoice
            key={collision.line}
            collision={collision}
            side={sides[index]}
            onChoose={(side) => setSides(sides.with(index, side))}
          />
        ))}
        <details open={collisions.length === 0}>
          <summary>What they changed: {counted(changes.length, 'place')}</summary>
          {changes.map((change) => (
            <div key={change.line} className="merge-change">
              <p className="muted small">Line {change.line}</p>
              <Lines {...change} />
            </div>
          ))}
        </details>
      </div>
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <GuardedButton
          variant="primary"
          explainAt="end"
          obstacle={left > 0 ? `Choose a side in ${counted(left, 'more place')}.` : null}
          onClick={() => {
            fork.settle(text(chosen));
            onClose();
          }}
        >
          Merge into my draft
        </GuardedButton>
      </DialogActions>
    </Dialog>
  );
}
