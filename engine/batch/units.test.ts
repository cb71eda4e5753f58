import fc from 'fast-check';
import { expect, test } from 'vitest';
import { doing, Floor, inRow } from './testing/floor.ts';

const CLASSES = { m1: 'mixer', m2: 'mixer', r1: 'reactor', r2: 'reactor', f1: 'filter' };
/** Where each unit's outlet leads. */
const PIPES = { m1: 'r2', m2: 'r1', r1: 'f1', r2: 'f1', f1: 'm1' };

const PLANT = {
  ...Object.fromEntries(
    Object.entries(CLASSES).map(([name, unitClass]) => [
      `Unit/${name}`,
      {
        class: unitClass,
        simulation: {},
        controlModules: [{ name: 'valve', tags: { CMD: { type: 'BOOL', writable: true } } }],
        cmRoles: { own: 'valve', next: `${PIPES[name]}/valve` },
      },
    ]),
  ),
  'PhaseTemplate/work': doing("WRITE('own.CMD', TRUE); WAIT(2);", {
    cmRoles: ['own'],
    resettingChart: { initialStep: 'rest', steps: [{ name: 'rest', actionST: 'WAIT(1);' }] },
  }),
  'PhaseTemplate/send': doing("WRITE('next.CMD', TRUE); WAIT(2);", { cmRoles: ['own', 'next'] }),
};

/** A stop is a unit or a class, with `>` for a transfer from it. */
function floorOf(routes, units = {}) {
  const recipes = Object.entries(routes).map(([name, stops]) => {
    const steps = stops.map((stop, index) => {
      const where = stop.replace('>', '');
      const place = where in CLASSES ? { unit: where } : { unitClass: where };
      return { name: `s${index}`, phase: stop.endsWith('>') ? 'send' : 'work', ...place };
    });
    return [`Recipe/${name}`, { procedure: inRow(...steps) }];
  });
  const floor = new Floor({ ...PLANT, ...units, ...Object.fromEntries(recipes) });
  return { floor, start: (recipe) => floor.start(recipe, { unit: null }) };
}

test('a batch keeps a unit from its first step there through its last', () => {
  const { floor, start } = floorOf({ round: ['m1', 'r1', 'm1', 'f1'] });
  const batch = start('round');
  floor.pass(9);
  expect(batch.texts('units')).toEqual([
    'Acquired m1',
    'Acquired r1',
    'Released r1',
    'Released m1',
    'Acquired f1',
    'Released f1',
  ]);
});

test('batches get a unit in the order in which they asked, also after an outage', () => {
  const { floor, start } = floorOf({ mix: ['m1'] });
  const idle = floor.create('mix', { unit: null });
  const [first, second] = [start('mix'), start('mix')];
  const third = idle.command('Start');
  expect(second.status).toMatchObject({ state: 'Running', message: 'Waiting for m1', queued: { units: ['m1'] } });
  expect(second.states).toEqual({ s0: 'Idle' });
  floor.outage(10);
  floor.pass(3);
  expect([first, second, third].map(({ states }) => states.s0)).toEqual(['Complete', 'Running', 'Idle']);
});

test('a held batch is passed over and keeps its place, and an aborted one leaves the queue', () => {
  const { floor, start } = floorOf({ mix: ['m1'] });
  const [, held, aborted, next, last] = Array.from({ length: 5 }, () => start('mix'));
  held.command('Hold');
  aborted.command('Abort');
  floor.pass(3);
  expect(next.status.units).toEqual(['m1']);
  held.command('Restart');
  floor.pass(2);
  expect([held.status.units, last.status.units, aborted.status.queued]).toEqual([['m1'], [], null]);
});

test('a class gives each batch a free unit, and then the one that its lot was transferred to', () => {
  const { floor, start } = floorOf({ make: ['mixer', 'mixer>', 'reactor'] });
  const batches = [start('make'), start('make'), start('make')];
  expect(batches[2].status.message).toBe('Waiting for a unit of the class mixer');
  floor.pass(3);
  expect(batches.map(({ status }) => status.units)).toEqual([['m1', 'r2'], ['m2', 'r1'], []]);
  floor.pass(2);
  expect(batches.map(({ status }) => status.units)).toEqual([['r2'], ['r1'], ['m1']]);
});

test.each([
  [
    ['mixer', 'reactor', 'mixer>', 'reactor'],
    ['m1', 'r2', 'm1', 'r2'],
  ],
  [
    ['reactor', 'mixer', 'mixer>', 'reactor'],
    ['r1', 'm2', 'm2', 'r1'],
  ],
  [
    ['reactor', 'm1>', 'reactor'],
    ['r2', 'm1', 'r2'],
  ],
])('%j prepares the reactor that the transfer leads to, and goes on where the lot is', (stops, units) => {
  const { floor, start } = floorOf({ make: stops });
  const batch = start('make');
  floor.pass(9);
  expect(batch.status.children.map(({ unit }) => unit)).toEqual(units);
});

test('a mixer is passed over if its transfer leads to a reactor that the later phases do not fit', () => {
  const { floor, start } = floorOf(
    { make: ['mixer>', 'reactor'] },
    { 'Unit/r2': { ...PLANT['Unit/r2'], cmRoles: {} } },
  );
  const batch = start('make');
  floor.pass(5);
  expect(batch.status.children.map(({ unit }) => unit)).toEqual(['m2', 'r1']);
});

test('a batch whose transfer can only lead to such a reactor is refused', () => {
  const { floor } = floorOf({ make: ['m1>', 'reactor'] }, { 'Unit/r2': { ...PLANT['Unit/r2'], cmRoles: {} } });
  expect(floor.tryCreate('make', { unit: null }).message).toBe(
    'The transfer from m1 leads into r2, where the phases of the class "reactor" cannot run.',
  );
});

test('an ended batch frees its units, and takes them again only to run a chart', () => {
  const { floor, start } = floorOf({ mix: ['m1', 'm1'] });
  const batch = start('mix').command('Abort');
  expect(batch.status.units).toEqual([]);
  expect(batch.command('Reset').status).toMatchObject({ state: 'Resetting', units: ['m1'] });
  floor.pass(2);
  expect(batch.status).toMatchObject({ state: 'Idle', units: [] });
});

test('whatever their routes, batches never share a unit and all finish', () => {
  const places = [...Object.keys(CLASSES), 'mixer', 'reactor'];
  const route = fc.array(fc.constantFrom(...places, ...places.map((place) => `${place}>`)), {
    minLength: 1,
    maxLength: 5,
  });
  const arrivals = fc.array(fc.tuple(route, fc.nat(3)), { minLength: 2, maxLength: 6 });
  fc.assert(
    fc.property(arrivals, (lots) => {
      const { floor, start } = floorOf(Object.fromEntries(lots.map(([stops], index) => [`lot${index}`, stops])));
      const passChecked = (seconds) => {
        for (let second = 0; second < seconds; second++) {
          floor.pass(1, 1_000);
          const held = floor.batches.flatMap(({ run }) => run.units);
          expect(new Set(held).size).toBe(held.length);
          const working = floor.batches.filter(({ run }) => run.phase?.state === 'Running');
          for (const { run } of working) expect(run.units).toContain(run.elements.at(-1).unit);
        }
      };
      lots.forEach(([, seconds], index) => {
        start(`lot${index}`);
        passChecked(seconds);
      });
      // Even one after another they would be done by then.
      passChecked(2 * lots.flatMap(([stops]) => stops).length);
      expect(floor.batches.map(({ run }) => run.state)).toEqual(lots.map(() => 'Complete'));
    }),
    { numRuns: 60, seed: 1 },
  );
});
