import { expect, test } from 'vitest';
import { armedChart, armingOf } from './index.ts';
import { fill, Line, oneStep, UNITS } from './testing/line.ts';

const armed = ({ plan, run }, units = ['tank']) => armedChart(plan, run, units);
const ran = ({ charts }) => charts.map(({ chart, unit, failure }) => `${unit} ${chart}${failure ? ' failed' : ''}`);
const transfer = (spec) => fill({ cmRoles: ['inlet', 'level', 'feed'], ...spec });

test('what is armed follows the state', () => {
  const line = new Line(fill({ stoppingChart: oneStep('WAIT(5);') }));
  expect(armed(line)).toBe('holdingChart');
  line.command('Hold');
  expect(armed(line)).toBeUndefined();
  line.command('Stop');
  expect(armed(line)).toBe('safeStateChart');
});

test('the safe-state chart stands in for a holding chart that needs the server, or for none once a tag is written', () => {
  expect(armed(new Line(fill({ holdingChart: oneStep("PROMPT('Shut?');") })))).toBe('safeStateChart');
  const line = new Line(fill({ holdingChart: undefined }, { actionST: "WAIT(1); WRITE('inlet.CMD', TRUE);" }));
  expect(armed(line)).toBeNull();
  expect(line.cut().localHold().charts).toEqual([]);
  expect(armed(line.mend().pass(1))).toBe('safeStateChart');
});

test('a runtime stages only a holding chart that stays within its units, functions included', () => {
  const functionsST = "FUNCTION halt : BOOL WRITE('feed.RUN', FALSE); halt := TRUE; END_FUNCTION";
  const across = new Line(transfer({ functionsST, holdingChart: oneStep("WRITE('inlet.CMD', FALSE); ok := halt();") }));
  expect([armed(across), armed(across, ['tank', 'store'])]).toEqual(['safeStateChart', 'holdingChart']);
  expect(across.cut().localHold().charts[0].wrote).toContainEqual(['store/pump.RUN', false]);
  const within = new Line(transfer());
  expect([armed(within), armed(within, ['store'])]).toEqual(['holdingChart', 'safeStateChart']);
});

const unitsWith = (name, change) => ({ units: { ...UNITS, [name]: { ...UNITS[name], ...change } } });
const elsewhere = unitsWith('Unit/store', {
  connection: { ...UNITS['Unit/store'].connection, edge: { name: 'yard' } },
});

test.each([
  ['needs the server', fill({ holdingChart: oneStep('WAIT(1);') }), {}, 'WAIT'],
  [
    'may reach another runtime',
    transfer({ holdingChart: oneStep("path := 'feed.RUN'; WRITE(path, FALSE);") }),
    elsewhere,
    'more than one edge runtime',
  ],
  [
    'is missing, as is the fallback',
    fill({ holdingChart: undefined }),
    unitsWith('Unit/tank', { safeStateChart: undefined }),
    'Nothing is armed',
  ],
])('the operator is told at the start if the holding chart %s', (_, phase, site, words) => {
  const line = new Line(phase, { ...site, phases: 1 });
  expect(line.status.edgeNotice).toContain(words);
  expect(line.entries('notice').map(({ text }) => text)).toEqual([line.status.edgeNotice]);
});

test("the staged chart has the phase's parameters, and none of its other charts", () => {
  const spec = { parameters: [{ name: 'idle', type: 'REAL' }], holdingChart: oneStep("WRITE('inlet.SP', idle);") };
  const line = new Line(fill(spec), { parameters: { idle: 7 } });
  expect(
    armingOf(line.plan, line.run, ['tank']).set.program.routines.filter(({ code }) => code.length > 0),
  ).toHaveLength(1);
  expect(ran(line.cut().localHold())).toEqual(['tank holdingChart']);
  expect(line.tags.get('tank/inlet.SP')).toBe(7);
});

test('when the staged chart faults, every unit is made safe, and a dead one holds up no other', () => {
  const line = new Line(transfer({ holdingChart: oneStep("WRITE('inlet.SP', 1 / READ('level.PV'));") })).cut();
  line.dead = ['tank/inlet'];
  expect(ran(line.localHold())).toEqual([
    'tank holdingChart failed',
    'tank safeStateChart failed',
    'store safeStateChart',
  ]);
  expect(line.edgeWrites).toEqual([['store/pump.RUN', 0]]);
});

test('a hold that crashes continues, and says nothing twice', () => {
  const holdingChart = oneStep("MESSAGE('First'); WRITE('inlet.CMD', FALSE); MESSAGE('Second'); WRITE('inlet.SP', 3);");
  const [chart, ...others] = new Line(fill({ holdingChart })).cut().localHold({ crashes: true }).charts;
  expect(chart.journal.filter(({ type }) => type === 'message').map(({ text }) => text)).toEqual(['First', 'Second']);
  expect([chart.failure, chart.wrote.length, others]).toEqual([undefined, 2, []]);
});
