import { useMemo } from 'react';
import type { Document, Unit } from '../../../engine/documents/model.ts';
import { useEditor } from '../use-editor.ts';

export function useKnownUnits(): Unit[] {
  const known = useEditor((state) => state.known);
  return useMemo(() => known.filter((document) => document.kind === 'Unit'), [known]);
}

export function asUnit(document: Document): Unit {
  if (document.kind !== 'Unit') throw new Error('This component edits only a unit');
  return document;
}

export function useUnit(): Unit {
  return useEditor((state) => asUnit(state.document));
}
