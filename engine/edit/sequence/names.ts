/** Names of steps above the phase, which are those of the elements that they stand for. */
import type { Chart } from '../../documents/model.ts';
import { allSteps, type Namer } from '../structure/names.ts';

const LONGEST_STEM = 56;

/** Gives the nearest name that is valid and free: `Fill_Tank` becomes `fill-tank`, and then `fill-tank-2`. */
export function childNamer(root: Chart): Namer {
  const taken = new Set(allSteps(root).map(({ name }) => name));
  return (wanted) => {
    const words = wanted
      .slice(0, LONGEST_STEM)
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? ['step'];
    let name = words.join('-');
    for (let number = 2; taken.has(name); number++) name = `${words.join('-')}-${number}`;
    taken.add(name);
    return name;
  };
}
