import { memo, useEffect, useRef, type ReactElement } from 'react';
import type { FieldPath } from '../../engine/documents/model.ts';
import { chartOf, samePath } from '../../engine/edit/chart-path.ts';
import { AlterationSign } from '../chart/AlterationMark.tsx';
import { ALTERATIONS } from '../chart/alterations.ts';
import { shownTexts, type ChangeGroup } from './change-groups.ts';
import { LineDifference } from './LineDifference.tsx';

const Fields = memo(function Fields({ changes }: Pick<ChangeGroup, 'changes'>): ReactElement[] {
  return changes.map((change, index) => {
    if (change.how === 'moved')
      return (
        <p key={index}>
          Moved from place {Number(change.before) + 1} to place {Number(change.after) + 1} in the order.
        </p>
      );
    const [before, after] = shownTexts(change);
    return (
      <div key={index}>
        {change.field && <p className="muted">{change.field}</p>}
        <LineDifference before={before} after={after} />
      </div>
    );
  });
});

interface ChangeListProps {
  groups: ChangeGroup[];
  /** From the document's root. */
  selection: FieldPath | null;
  onSelect: (path: FieldPath) => void;
}

/** Every change of the document, whichever chart is on show. */
export function ChangeList({ groups, selection, onSelect }: ChangeListProps): ReactElement {
  const list = useRef<HTMLOListElement>(null);
  const current = groups.find(({ path }) => selection && samePath(path, selection));
  // Not scrollIntoView, which would move the page as well.
  useEffect(() => {
    const [box, item] = [list.current, list.current?.querySelector<HTMLElement>('[aria-current=true]')];
    if (
      box &&
      item &&
      (item.offsetTop < box.scrollTop || item.offsetTop + item.offsetHeight > box.scrollTop + box.clientHeight)
    )
      box.scrollTop = item.offsetTop;
  }, [current]);
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, and may hold nothing else to focus
    <ol ref={list} className="change-list" aria-label="Changes" tabIndex={0}>
      {groups.map((group) => {
        const { path, how, place, changes } = group;
        const title = place.join(' › ');
        return (
          <li key={path.join('/')} aria-current={group === current}>
            <div className="change-place">
              <AlterationSign how={how} />
              {chartOf(path) ? (
                <button type="button" title="Show it on the chart" onClick={() => onSelect(path)}>
                  {title}
                </button>
              ) : (
                <strong>{title}</strong>
              )}
              <span className="muted">{ALTERATIONS[how].word}</span>
            </div>
            <Fields changes={changes} />
          </li>
        );
      })}
    </ol>
  );
}
