import fc from 'fast-check';
import { expect, it } from 'vitest';
import { nestedCharts, structuredCharts } from '../edit/testing/charts.ts';
import { perform } from '../scenario/index.ts';
import { hostOf } from './testing/drive.ts';
import { phaseOf, stepTraits, verbs } from './testing/generated.ts';

const settings = { seed: 20_260_101, numRuns: 100 };

it('any nest of divergences with true guards completes, entering no step twice', () => {
  fc.assert(
    fc.property(nestedCharts, (chart) => {
      const host = hostOf(phaseOf(chart, [{}], ['TRUE']));
      perform(host, { command: 'Start' });
      const entered = host.journal.flatMap((entry) => (entry.type === 'step' ? [entry.step] : []));
      expect(host.run.state).toBe('Complete');
      expect(new Set(entered).size).toBe(entered.length);
    }),
    settings,
  );
});

it('whatever is done to any chart, what is stored is enough to give the same record', () => {
  const setting = {
    tags: { 't.A': true, 't.B': false, 't.HH': false },
    services: { 'skid/flush': { after: 2 } },
  };
  const traitLists = fc.array(stepTraits, { minLength: 1, maxLength: 5 });
  const scripts = fc.array(verbs, { minLength: 15, maxLength: 40 });
  fc.assert(
    fc.property(structuredCharts, traitLists, scripts, fc.constantFrom(0, 0.4), (chart, traits, script, writeDelay) => {
      const phase = phaseOf(chart, traits, ["READ('t.A')", 'TRUE', "READ('t.B')"]);
      const [direct, stored] = [false, true].map((throughJson) => {
        const host = hostOf(phase, { ...setting, writeDelay }, { throughJson });
        for (const verb of [{ command: 'Start' }, ...script]) {
          perform(host, verb);
          const active = host.run.position.active.map(({ id }) => id);
          expect(new Set(active).size).toBe(active.length);
        }
        return { journal: host.journal, status: host.status };
      });
      expect(stored).toEqual(direct);
    }),
    settings,
  );
});
