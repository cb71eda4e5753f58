import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Document, FieldPath, TagSpec } from '../../../engine/documents/model.ts';
import { holdsValuesOf } from '../../../engine/edit/declarations-nodes.ts';
import { retype } from '../../../engine/edit/declarations.ts';
import { setAt } from '../../../engine/edit/edit.ts';
import type { NodeView } from '../../../server/protocol/index.ts';
import { Button } from '../../ui/Button.tsx';
import { showCause, showReading } from '../../ui/show.ts';
import { sentence } from '../forms/CheckedField.tsx';
import { useEditor, useEditorStore } from '../use-editor.ts';
import { useWatch } from './Watch.tsx';

interface Misfit {
  text: string;
  fix?: { title: string; edit: (document: Document) => Document };
}

function misfitsOf(tag: TagSpec, path: FieldPath, { kind, type, dataType, writable, problem }: NodeView): Misfit[] {
  const misfits: Misfit[] = problem ? [{ text: sentence(showCause(problem)) }] : [];
  if (!problem && kind !== 'variable') return [{ text: 'This node is not a variable.' }];
  if (type && !holdsValuesOf(tag.type, type)) {
    misfits.push({
      text: `The server has this as ${dataType}, which does not fit ${tag.type}.`,
      fix: { title: `Make it ${type}`, edit: (document) => retype(document, path, type) },
    });
  }
  if (type && writable === false && tag.writable !== false) {
    misfits.push({
      text: 'The server does not let this be written.',
      fix: { title: 'Make it read-only', edit: (document) => setAt(document, [...path, 'writable'], false) },
    });
  }
  return misfits;
}

export function showNodeValue(node: NodeView | undefined): string {
  return node?.value === undefined || node.problem ? '—' : showReading(node.value, node.type ?? 'STRING');
}

/** A tag's cell for its live value, and beneath its row whatever the server would not agree to. */
export function LiveTag({ tag, path, nodeId }: { tag: TagSpec; path: FieldPath; nodeId?: string }): ReactElement {
  const store = useEditorStore();
  const editable = useEditor((state) => state.editable);
  const { answer, nodes } = useWatch();
  const node = nodes.get(nodeId ?? '');
  const misfits: Misfit[] = node ? misfitsOf(tag, path, node) : [];
  if (answer?.ok && !nodeId) misfits.push({ text: 'It has no node id, so no phase can use it.' });
  return (
    <>
      <output className="live-value node-value" aria-label="Live value" aria-live="off">
        {showNodeValue(node)}
      </output>
      {misfits.map(({ text, fix }) => (
        <p key={text} className="form-remark node-misfit">
          <TriangleAlert aria-label="warning" />
          {text}
          {fix && editable && (
            <Button
              size="small"
              onClick={() => store.getState().apply({ document: fix.edit(store.getState().document) })}
            >
              {fix.title}
            </Button>
          )}
        </p>
      ))}
    </>
  );
}
