import type { ReactElement } from 'react';
import { useStore } from 'zustand';
import type { FieldPath } from '../../../engine/documents/model.ts';
import { chartOf, samePath } from '../../../engine/edit/chart-path.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { useEditor, useEditorStore } from '../use-editor.ts';
import { keepUnapplied, placeKey, unappliedIn } from './unapplied.ts';

/** Clicking elsewhere both finishes a field and takes it away, so its refusal has to be told here. */
export function UnappliedNotices({ shown = [] }: { shown?: FieldPath }): ReactElement[] {
  const store = useEditorStore();
  const document = useEditor((state) => state.document);
  const entries = useStore(unappliedIn(store));
  return [...entries].flatMap(([key, entry]) => {
    const { path, label, text, refusal } = entry;
    const owner = path.slice(0, -1);
    const isShown = samePath(owner, shown) || (owner.at(-2) === 'branches' && samePath(owner.slice(0, -2), shown));
    if (!refusal || isShown || key !== placeKey(document, path)) return [];
    const goBack = (): void => {
      const { show, select } = store.getState();
      const chart = chartOf(path);
      show(chart ?? 'declarations');
      if (chart) select(owner);
      keepUnapplied(store, key, { ...entry, recall: {} });
    };
    return (
      <Notice key={key} tone="warning" title={`${label} “${text}” was not applied`}>
        <p>{refusal}</p>
        <div className="row">
          <Button size="small" onClick={goBack}>
            Go back to it
          </Button>
          <Button size="small" variant="quiet" onClick={() => keepUnapplied(store, key, null)}>
            Discard it
          </Button>
        </div>
      </Notice>
    );
  });
}
