import { useMemo } from 'react';
import type { ElementStatus } from '../../../engine/batch/status-types.ts';
import {
  phaseIdIn,
  type BatchView,
  type PhaseView,
  type TagView,
  type UnitView,
} from '../../../server/protocol/index.ts';
import { getAll } from '../../api/client.ts';
import { useResource } from '../../api/use-resource.ts';

function unitsOf(elements: ElementStatus[]): string[] {
  return elements.flatMap(({ unit, children }) => (unit === null ? unitsOf(children) : unit));
}

/** Named by role where there is one, as that says what a module is. */
function tagsOf({ name, roles, tags }: UnitView): TagView[] {
  const roleOf = new Map(Object.entries(roles).map(([role, module]) => [module, role]));
  return tags.map((tag) => {
    const dot = tag.path.lastIndexOf('.');
    const role = roleOf.get(tag.path.slice(0, dot));
    return { ...tag, path: role === undefined ? tag.address : `${name}/${role}${tag.path.slice(dot)}` };
  });
}

/** For a phase, the tags that it uses. For any other element, or the recipe, those of the units that it runs on. */
export function useTrendTags({ id, status }: BatchView, element: ElementStatus | undefined): TagView[] {
  const isPhase = element?.level === 'Phase';
  const used = [...new Set(unitsOf(element ? [element] : status.children))].join();
  const { value: phase } = useResource<PhaseView>(isPhase ? `/phases/${phaseIdIn(id, element.path)}` : null, used);
  const { value: units } = useResource(isPhase ? null : '/units', 0, getAll<UnitView>);
  return useMemo(
    () => phase?.tags ?? (units ?? []).filter(({ name }) => used.split(',').includes(name)).flatMap(tagsOf),
    [phase, units, used],
  );
}
