import { describe, expect, it } from 'vitest';
import { blankDocument } from '../../engine/edit/blank.ts';
import { setAt } from '../../engine/edit/edit.ts';
import { changeGroups, shownTexts } from './change-groups.ts';

const BLANK = blankDocument('PhaseTemplate', 'rinse');
const withParameters = (...parameters: object[]) => setAt(BLANK, ['spec', 'parameters'], parameters);

describe('the list of changes', () => {
  it('names what was removed from the earlier version, and what changed from the later', () => {
    const earlier = withParameters({ name: 'time' }, { name: 'volume', maxValue: 850 });
    const later = setAt(withParameters({ name: 'volume', maxValue: 800, unit: 'L' }), ['spec', 'description'], 'New');
    const listed = changeGroups(earlier, later).map(({ how, place, changes }) => [
      how,
      ...place,
      changes.map(({ field }) => field),
    ]);
    expect(listed).toEqual([
      ['changed', 'Parameters', 'volume', ['maxValue', 'unit']],
      ['removed', 'Parameters', 'time', ['']],
      ['changed', 'General', ['Description']],
    ]);
  });

  it('does not let text pass for a number', () => {
    const [group] = changeGroups(
      withParameters({ name: 'a', default: 1 }),
      withParameters({ name: 'a', default: '1' }),
    );
    expect(group?.changes.map(shownTexts)).toEqual([['1\n', '"1"\n']]);
  });
});
