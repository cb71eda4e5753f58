import { useMemo } from 'react';
import type { Unit } from '../../../engine/documents/model.ts';
import { useEditor } from '../use-editor.ts';

export function useKnownUnits(): Unit[] {
  const known = useEditor((state) => state.known);
  return useMemo(() => known.filter((document) => document.kind === 'Unit'), [known]);
}

export function useUnit(): Unit {
  const document = useEditor((state) => state.document);
  if (document.kind !== 'Unit') throw new Error('This component edits only a unit');
  return document;
}
