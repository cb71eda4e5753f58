import { TriangleAlert } from 'lucide-react';
import { useDeferredValue, useMemo, type ReactElement } from 'react';
import { Link } from 'wouter';
import { falloutIn } from '../../../engine/edit/fallout.ts';
import { documentPath } from '../library/kinds.ts';
import { useEditor } from '../use-editor.ts';
import './sequence.css';

export function FalloutNote(): ReactElement | null {
  const known = useEditor((state) => state.known);
  const draft = useDeferredValue(useEditor((state) => state.document));
  const {
    kind,
    metadata: { name },
  } = draft;
  const falloutOf = useMemo(() => falloutIn(known, kind, name), [known, kind, name]);
  const broken = useMemo(() => falloutOf(draft), [falloutOf, draft]);
  if (broken.length === 0) return null;
  return (
    <div className="sequence-fallout">
      <p>
        <TriangleAlert aria-hidden /> With this version, no batch of these can be started until they are mended:
      </p>
      {broken.map(({ document, message }) => {
        const path = documentPath({ kind: document.kind, name: document.metadata.name });
        return (
          <p key={path}>
            <Link href={`/edit${path}`}>{document.metadata.name}</Link>: {message}.
          </p>
        );
      })}
    </div>
  );
}
