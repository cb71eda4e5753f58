import { useEffect, useState } from 'react';
import type { Recipe } from '../../../engine/documents/model.ts';
import type { DocumentVersion } from '../../../server/protocol/index.ts';
import { getAll } from '../../api/client.ts';
import { useResource } from '../../api/use-resource.ts';

/** Stands among the units' names for the choice of none. */
export const NO_UNIT = '';

/** By unit, all that keeps the recipe from starting there. */
type Misfits = ReadonlyMap<string, string[]>;

/** Tries the recipe on each unit, as advice: the server checks again, and has the last word. Undefined until it knows. */
export function useMisfits(recipe: Recipe): Misfits | undefined {
  const { value: library } = useResource('/documents?content=true', 0, getAll<DocumentVersion>);
  const [misfits, setMisfits] = useState<Misfits>();
  useEffect(() => {
    if (!library) return undefined;
    let wanted = true;
    const tryUnits = async (): Promise<void> => {
      const { planBatch } = await import('../../../engine/admission/index.ts');
      const documents = library.map(({ document }) => document);
      const found = new Map<string, string[]>();
      for (const unit of [NO_UNIT, ...library.filter(({ kind }) => kind === 'Unit').map(({ name }) => name)]) {
        // One unit at a time, so that a large plant does not keep the page from typing or from hearing the server.
        await new Promise((resume) => setTimeout(resume));
        if (!wanted) return;
        const plan = planBatch(recipe, documents, { unit: unit || null });
        found.set(unit, plan.ok ? [] : (plan.details ?? [plan.message]));
      }
      setMisfits(found);
    };
    tryUnits().catch(() => setMisfits(undefined));
    return () => {
      wanted = false;
    };
  }, [recipe, library]);
  return misfits;
}
