import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { errors } from '../admission/testing/documents.ts';
import { LIMITS } from '../limits.ts';
import { accepted } from '../testing/accepted.ts';
import { importPlcopen } from './index.ts';
import {
  after,
  file,
  first,
  has,
  imported,
  node,
  pou,
  project,
  refusalOf,
  st,
  step,
  transition,
} from './testing/files.ts';

const KETTLE = readFileSync(new URL('fixtures/kettle.xml', import.meta.url), 'utf8');

describe('a file with one of everything', () => {
  test('gives its steps, ways and ST', () => {
    const { name, steps, transitions, spec, text } = imported(KETTLE);
    expect({ name, steps, transitions }).toEqual({ name: 'RinseKettle', steps: 5, transitions: 4 });
    expect(text).toMatch(/^# Spülen & Heizen, Kessel 2\n/);
    expect(spec).toMatchObject({
      parameters: [{ name: 'Litres', type: 'REAL', default: 120.5 }],
      outputs: [{ name: 'Inlet' }, { name: 'Heater' }],
      actionChart: {
        initialStep: 'Ready',
        steps: [
          { name: 'Ready', actionST: 'Rinses := 0;' },
          { name: 'Fill', description: 'Fill with water', actionST: 'Inlet := TRUE;\nRinses := Rinses + 1;' },
          { name: 'Warm', actionST: '// Heater := TRUE;' },
          { name: 'Soak' },
          { name: 'Drain', actionST: 'Rinses := Rinses + 1;' },
        ],
        transitions: ['Fill', 'Warm'].map((from) => ({ from, to: 'Soak', conditionST: 'Fill.T >= T#2s * Litres' })),
        divergences: [
          {
            type: 'Simultaneous',
            from: 'Ready',
            conditionST: 'LidShut',
            branches: [{ to: 'Fill' }, { to: 'Warm' }],
            convergeAt: 'Soak',
          },
          {
            type: 'Selective',
            from: 'Soak',
            branches: [
              { to: 'Drain', conditionST: 'SoakTimer.Q', priority: 2 },
              { to: 'Ready', conditionST: 'Soak.T > T#1m AND Rinses < 3', priority: 1 },
            ],
          },
        ],
      },
    });
    expect(accepted(importPlcopen(KETTLE)).skipped).toEqual(['the program "Main" (ST)']);
  });

  test('has a note for each thing that does not carry over, and an error for each note', () => {
    const { said, text } = imported(KETTLE);
    expect(said).toEqual(
      has(
        'Ready: LidShut was the I/O address %IX0.1',
        'Ready: Variables have no initial values',
        'Fill: Inlet (qualifier N)',
        'Fill: The action CountRinse (qualifier P)',
        'Fill: Litres was an input',
        'Fill: Inlet was an output',
        'Warm: Heater (qualifier D) was held TRUE from T#5s',
        'Soak: The condition that leads to Drain depends on the TON block SoakTimer(IN := Soak.X, PT := T#2m)',
        'Soak: Fill and Warm were left together',
      ),
    );
    expect(errors(text).filter((code) => code === 'import-note')).toHaveLength(said.length);
  });

  test.each<[string, (xml: string) => string]>([
    ['the namespace of version 1', (xml) => xml.replace('tc6_0201', 'tc6.xsd').replace(/<\/?xhtml:p>/g, '')],
    ['the namespace of version 2.0', (xml) => xml.replace('tc6_0201', 'tc6_0200').replace(/(<\/?)xhtml:p/g, '$1xhtml')],
    ['a prefix', (xml) => xml.replace(/<(\/?)(?!xhtml)(?=\w)/g, '<$1p:').replace('xmlns=', 'xmlns:p=')],
    ['a byte-order mark and CRLF', (xml) => `\uFEFF${xml.replaceAll('\n', '\r\n')}`],
    ['indented ST', (xml) => xml.replaceAll('<![CDATA[', '\n      <![CDATA[').replaceAll(']]>', ']]>\n    ')],
    ['other letter case', (xml) => xml.replace('"true"', '"True"').replace('"P1"', '"p1"')],
  ])('is the same with %s', (_, change) => {
    expect(imported(change(KETTLE)).text).toBe(imported(KETTLE).text);
  });
});

describe('conditions', () => {
  const variable = (id: number, name: string, attributes = ''): string =>
    node('inVariable', id, [], attributes, `<expression>${name}</expression>`);
  const contact = (id: number, name: string, above: number[], attributes = ''): string =>
    `<contact localId="${id}" ${attributes}>${after(...above)}<variable>${name}</variable></contact>`;
  const block = (id: number, type: string, ...inputs: number[]): string => {
    const pins = inputs.map((input, index) => `<variable formalParameter="IN${index}">${after(input)}</variable>`);
    return node('block', id, [], `typeName="${type}"`, `<inputVariables>${pins.join('')}</inputVariables>`);
  };
  const read = (condition: string, drawn = '', rest = ''): [string | undefined, ...string[]] => {
    const { spec, said } = imported(
      file(first + node('transition', 2, [1], '', condition) + step(3, 'B', 2) + drawn, rest),
    );
    return [spec.actionChart.transitions?.[0]?.conditionST, ...said];
  };
  const wired = `<condition>${after(10)}</condition>`;
  const named = (body: string): string =>
    `<transitions><transition name="Go"><body>${body}</body></transition></transitions>`;
  const byName = '<condition><reference name="GO"/></condition>';
  const rail = node('leftPowerRail', 20, []);

  test('diagrams without memory become the same expression', () => {
    const blocks = block(10, 'AND', 11, 12) + variable(11, 'a', 'negated="true"') + block(12, 'GT', 13, 14);
    expect(read(wired, blocks + variable(13, 'b + 1') + variable(14, '5'))).toEqual(['NOT a AND ((b + 1) > 5)']);
    const ladder = contact(10, 'c', [11, 12]) + contact(11, 'a', [20]) + contact(12, 'b', [20], 'negated="1"') + rail;
    expect(read(wired, ladder)).toEqual(['(a OR NOT b) AND c']);
    const result = node('outVariable', 1, [2], '', '<expression>Go</expression>');
    expect(read(byName, '', named(`<FBD>${result}${block(2, 'NOT', 3)}${variable(3, 'a')}</FBD>`))).toEqual(['NOT a']);
  });

  test.each(['a OR b', ':= a OR b;', 'Go := a OR b ;'])('a named transition may be written %s', (code) => {
    expect(read(byName, '', named(st(code)))).toEqual(['a OR b']);
    expect(read(wired, variable(10, 'Go'), named(st(code)))).toEqual(['a OR b']);
    expect(read(byName.replace('>', ' negated="true">'), '', named(st(code)))).toEqual(['NOT (a OR b)']);
  });

  test('one that cannot be read never fires, and has a note', () => {
    expect(read('')).toEqual(['FALSE', ...has('A: The condition that leads to B is missing')]);
    expect(read(wired, contact(10, 'a', [20], 'edge="rising"') + rail)).toEqual(['FALSE', ...has('"rising" on a')]);
    expect(read(wired, block(10, 'NOT', 10))).toEqual(['FALSE', ...has('in a circle')]);
    expect(read(byName, '', named('<IL>LD a</IL>'))).toEqual(['FALSE\n// LD a', ...has('Instruction List')]);
    expect(read(byName, '', named(st('x := 1; Go := x;')))).toEqual(has('FALSE\n// x := 1;', 'several statements'));
  });

  test('the inputs of a block go by the names of its pins', () => {
    const inputs = variable(11, 'a') + variable(12, 'b');
    expect(read(wired, block(10, 'GT', 11, 12).replace('IN0', 'IN2') + inputs)).toEqual(['b > a']);
    const over = `<pou name="Over" pouType="function"><body>${st('Over := TRUE;')}</body></pou>`;
    const chart = first + node('transition', 2, [1], '', wired) + step(3, 'B', 2) + block(10, 'Over', 11, 12) + inputs;
    expect(imported(project(over + pou(chart))).spec.actionChart.transitions).toMatchObject([
      { conditionST: 'Over(IN0 := a, IN1 := b)' },
    ]);
  });

  test('no part of a diagram is dropped in silence', () => {
    expect(read(wired, contact(10, 'c', [11, 99]) + contact(11, 'a', [20]) + rail)).toEqual([
      'FALSE',
      ...has('connected to nothing'),
    ]);
    const result = node('outVariable', 1, [2], '', '<expression>Go</expression>') + variable(2, 'a');
    expect(read(byName, '', named(`<FBD>${result}${block(3, 'Purge', 2)}</FBD>`))).toEqual([
      'a',
      ...has('beside the block Purge'),
    ]);
  });

  test('a negated one may end in a comment', () => {
    const negated = `<condition negated="true"><inline name="">${st('A.T < T#1s // too soon')}</inline></condition>`;
    expect(errors(imported(file(first + node('transition', 2, [1], '', negated) + step(3, 'B', 2))).text)).toEqual([]);
  });

  test('a diagram that doubles at each block is refused at the limit', () => {
    const chain = Array.from({ length: 60 }, (_, index) => block(10 + index, 'AND', 11 + index, 11 + index));
    expect(() => read(wired, chain.join('') + variable(70, 'a'))).toThrow('limit of 5 MB');
  });
});

describe('actions', () => {
  const actions = (...bodies: string[]): string =>
    `<actions>${bodies.map((body, index) => `<action name="Do${index}"><body>${body}</body></action>`).join('')}</actions>`;
  const does = (qualifier: string, name = 'Do0'): string =>
    node(
      'actionBlock',
      2,
      [1],
      '',
      `<action qualifier="${qualifier}" duration="T#3s"><reference name="${name}"/></action>`,
    );
  const code = "MESSAGE('go');";

  test('P1 carries over, so the draft is admitted as it is', () => {
    expect(errors(imported(file(first + does('P1'), actions(st(code)))).text)).toEqual([]);
  });

  test.each([
    ...['N', 'P', 'S', 'L', 'SL'].map((qualifier) => [qualifier, code]),
    ...['D', 'SD', 'DS', 'DL', 'P0', 'Q'].map((qualifier) => [qualifier, `// ${code}`]),
    ['R', undefined],
  ])('%s has a note, and that alone bars the draft', (qualifier = '', actionST) => {
    const { spec, said, text } = imported(file(first + does(qualifier), actions(st(code))));
    expect(spec.actionChart.steps[0]?.actionST).toBe(actionST);
    expect(said).toEqual(has(`qualifier ${qualifier}`));
    expect(errors(text)).toEqual(['import-note']);
  });

  test('TwinCAT has its POU, and the actions and settings of a step, in addData', () => {
    const properties = Object.entries({
      '700a583f-b4d4-43e4-8c14-629c7cd3bec8': 'Do1',
      'a6b08bd8-b696-47e3-9cbf-7408b61c9ff8': 'Do0',
      'a2621e18-7de3-4ea6-ae6d-89e9e0b7befd': 'Gone',
      '00000000-0000-0000-0000-000000000001': 't#9s',
    }).map(([guid, value]) => `<attribute guid="${guid}">${value}</attribute>`);
    const data = `<addData><data name="element"><attributes>${properties.join('')}</attributes></data></addData>`;
    const program = pou(
      node('step', 0, [], 'name="A" initialStep="true"', data),
      actions(st('WAIT(1) // in'), st(code)),
    );
    const { spec, said } = imported(
      `<project><addData><data><resource><addData><data>${program}</data></addData></resource></data></addData></project>`,
    );
    expect(spec.actionChart.steps[0]?.actionST).toBe(`WAIT(1); // in\n${code}`);
    expect(said).toEqual(has('setting of "t#9s"', 'Do1 (qualifier N)', 'Gone is not in the file'));
  });

  test('one in a diagram is noted, a chart becomes the sub-chart, and those on no step are accounted for', () => {
    expect(imported(file(first + does('N'), actions('<LD><block typeName="TON"/></LD>'))).said).toEqual(
      has('LD, with TON'),
    );
    const inner = `<SFC>${first.replace('"A"', '"In"')}</SFC>`;
    const xml = file(first + does('N'), actions(inner, inner, st(code)));
    expect(imported(xml).spec.actionChart.steps[0]?.subChart?.initialStep).toBe('In');
    expect(accepted(importPlcopen(xml))).toMatchObject({
      charts: [{ name: 'P' }, { name: 'P.Do1' }],
      skipped: has('"Do2" of "P"'),
    });
  });

  test('the functions, types and actions that ST calls come along', () => {
    const grade =
      '<dataType name="Grade"><baseType><enum><values><value name="Low"/><value name="High"/></values></enum></baseType></dataType>';
    const input = '<inputVars><variable name="g"><type><derived name="Grade"/></type></variable></inputVars>';
    const rate = `<pou name="Rate" pouType="function"><interface><returnType><INT/></returnType>${input}</interface><body>${st('Rate := SEL(g = High, 1, 2);')}</body></pou>`;
    const xml = project(rate + pou(first + does('P1'), actions(st('Do1();'), st('MESSAGE(Rate(Grade#Low));'))), grade);
    expect(imported(xml).spec.functionsST?.match(/^(?:TYPE|FUNCTION) \w+/gm)).toEqual([
      'FUNCTION Do1',
      'FUNCTION Rate',
      'TYPE Grade',
    ]);
    expect(errors(imported(xml).text)).toEqual([]);
    expect(accepted(importPlcopen(xml)).skipped).toEqual([]);
  });

  test('a block that ST calls, and a variable of another program, have notes', () => {
    const timer =
      '<interface><localVars><variable name="t1"><type><derived name="TON"/></type></variable></localVars></interface>';
    const { said } = imported(file(first + does('P1'), timer + actions(st('t1(IN := TRUE); pump := t1.Q;'))));
    expect(said).toEqual(has('A: t1 is a TON block', 'A: pump is declared outside'));
  });
});

describe('structure', () => {
  const parallel =
    first + transition(2, 1) + node('simultaneousDivergence', 3, [2]) + step(4, 'B', 3) + step(5, 'C', 3);
  const joined = parallel + node('simultaneousConvergence', 6, [4, 5]);

  test('a choice straight after parallel branches gets a step to be made in', () => {
    const choice =
      node('selectionDivergence', 7, [6]) +
      transition(8, 7, 'B.T > 1', 'priority="2"') +
      transition(9, 7, 'TRUE', 'priority="1"');
    const { spec, said, text } = imported(file(joined + choice + step(10, 'D', 8) + step(11, 'E', 9)));
    expect(spec.actionChart.divergences).toMatchObject([
      { convergeAt: 'join' },
      {
        from: 'join',
        branches: [
          { to: 'D', priority: 2 },
          { to: 'E', priority: 1 },
        ],
      },
    ]);
    expect(said).toEqual(has('join: This step was added for B and C'));
    expect(errors(text)).toEqual(['import-note']);
  });

  test('nested branches converge each at its own step', () => {
    const inner = transition(6, 4) + node('simultaneousDivergence', 7, [6]) + step(8, 'D', 7) + step(9, 'E', 7);
    const outerJoin = node('simultaneousConvergence', 13, [12, 5]) + transition(14, 13) + step(15, 'G', 14);
    const innerJoin = node('simultaneousConvergence', 10, [8, 9]) + transition(11, 10) + step(12, 'F', 11);
    const { spec, text } = imported(file(parallel + inner + outerJoin + innerJoin));
    expect(spec.actionChart.divergences?.map(({ convergeAt }) => convergeAt)).toEqual(['G', 'F']);
    expect(errors(text)).toEqual([]);
  });

  test('a macro step is a sub-chart', () => {
    const macro = node(
      'macroStep',
      3,
      [2],
      'name="M"',
      `<body><SFC>${step(3, 'Y', 2) + transition(2, 1) + step(1, 'X')}</SFC></body>`,
    );
    const { spec, said } = imported(file(first + transition(2, 1) + macro));
    expect(spec.actionChart.steps[1]?.subChart).toMatchObject({
      initialStep: 'X',
      transitions: [{ from: 'X', to: 'Y' }],
    });
    expect(said).toEqual([]);
  });

  test('what reads a step that is left sooner than in the PLC has a note', () => {
    const waits = transition(6, 5, 'B.T > T#5s') + step(7, 'D', 6) + node('simultaneousConvergence', 8, [4, 7]);
    expect(imported(file(parallel + waits + transition(9, 8) + step(10, 'E', 9))).said).toEqual(
      has('C: This step reads the T or X of B'),
    );
    const macro = node('macroStep', 3, [2], 'name="M"', `<body><SFC>${step(1, 'Y')}</SFC></body>`);
    expect(imported(file(first + transition(2, 1) + macro + transition(4, 3, 'Y.X') + step(5, 'B', 4))).said).toEqual(
      has('M: This step reads the T or X of Y'),
    );
  });

  test.each([
    ['do not all meet', parallel],
    [
      'not the branches of one divergence',
      first + step(2, 'B') + node('simultaneousConvergence', 3, [1, 2]) + transition(4, 3) + step(5, 'C', 4),
    ],
    ['goes round for ever', first + transition(2, 1) + node('jumpStep', 3, [2], 'targetName="a"')],
    ['jumps to "Z"', first + transition(2, 1) + node('jumpStep', 3, [2], 'targetName="Z"')],
    ['"x > 1" leads to no step', first + transition(2, 1, 'x > 1')],
    ['follows no step', first + transition(2, 9)],
    ['with no transition between', first + step(2, 'B', 1)],
    ['No step was marked', step(1, 'A')],
    ['were all initial', first + node('step', 2, [], 'name="B" initialStep="1"')],
    ['a_2: The step was named a', first + transition(2, 1) + step(3, 'a', 2)],
    ['The coil lamp (localId 2)', first + node('coil', 2, [], '', '<variable>lamp</variable>')],
  ])('nothing is guessed in silence: %s', (note, sfc) => {
    expect(imported(file(sfc)).said).toEqual(has(note));
  });

  test('names are fit for files, and differ in more than letter case', () => {
    const names = ['../../etc/x', 'Mix', 'MIX', '..', 'C:\\a b', 'Größe'];
    const { charts } = accepted(importPlcopen(project(names.map((name) => pou(first, '', name)).join(''))));
    expect(charts.map(({ name }) => name)).toEqual(['_.._etc_x', 'Mix', 'MIX-2', 'imported', 'C_a_b', 'Größe']);
  });
});

test.each<[string, () => string]>([
  ['is empty', () => ''],
  ['is not XML', () => 'kind: Unit'],
  ['not well-formed XML at line 2', () => '<project>\n<types></project>'],
  ['undefined entity', () => '<project>&x;</project>'],
  ['DOCTYPE', () => '<!DOCTYPE project [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><project>&b;</project>'],
  ['outermost element is "svg"', () => '<svg/>'],
  ['only the program "P" (SFC with no steps)', () => file('')],
  ['the localId "1"', () => file(first + step(1, 'B'))],
  ['nested deeper than the limit of 200', () => '<a>'.repeat(1_000)],
  ['limit of 50 MB', () => `<project>${' '.repeat(LIMITS.xmlBytes)}</project>`],
  ['limit of 5000 steps', () => file(Array.from({ length: 5_001 }, (_, index) => step(index, `S${index}`)).join(''))],
])('a refusal says: %s', (cause, xml) => {
  expect(refusalOf(xml())).toContain(cause);
});
