/** Documents of an exact size. Each phase that is admitted runs to its end, and its last message is `end`. */
const END = "MESSAGE('end');";

export function documentOf(kind: string, name: string, spec: object): string {
  return JSON.stringify({ apiVersion: 'phaseline/v1', kind, metadata: { name }, spec });
}

function chartOf(steps: { name: string; [field: string]: unknown }[]): object {
  const transitions = steps.slice(1).map(({ name }, index) => ({ from: steps[index]?.name, to: name }));
  return { initialStep: steps[0]?.name, steps, transitions };
}

export function withAction(name: string, actionST: string, spec: object = {}): string {
  return documentOf('PhaseTemplate', name, { ...spec, actionChart: chartOf([{ name: 'only', actionST }]) });
}

/** Filled up with a comment in each of 1,000 steps. */
export function withBytes(name: string, bytes: number): string {
  const write = (padding: number): string => {
    const steps = Array.from({ length: 1_000 }, (_, n) => {
      const comment = 'x'.repeat(Math.floor((padding + n) / 1_000));
      return { name: `s${n}`, actionST: `(* ${comment} *) ${n === 999 ? END : ''}` };
    });
    return documentOf('PhaseTemplate', name, { actionChart: chartOf(steps) });
  };
  return write(bytes - write(0).length);
}

/** A hundred of them are in a sub-chart. */
export function withSteps(name: string, count: number): string {
  const row = (prefix: string, length: number) => Array.from({ length }, (_, n) => ({ name: `${prefix}${n}` }));
  const holder = { name: 'holder', subChart: chartOf(row('inner', 100)) };
  const steps = [holder, ...row('s', count - 102), { name: 'last', actionST: END }];
  return documentOf('PhaseTemplate', name, { actionChart: chartOf(steps) });
}

export function withSubCharts(name: string, depth: number): string {
  const below = (level: number): object =>
    chartOf([level === depth ? { name: 'core', actionST: END } : { name: `s${level}`, subChart: below(level + 1) }]);
  return documentOf('PhaseTemplate', name, { actionChart: below(0) });
}

export function withBlocks(name: string, depth: number): string {
  return withAction(name, `${'IF TRUE THEN '.repeat(depth)}done := TRUE;${' END_IF;'.repeat(depth)} ${END}`);
}

export function withParentheses(name: string, depth: number): string {
  return withAction(name, `x := ${'('.repeat(depth)}1${')'.repeat(depth)}; ${END}`);
}

/** Of two bytes a character, so that counting characters would not do. */
export function textOf(bytes: number): string {
  return 'é'.repeat(Math.floor(bytes / 2)) + 'x'.repeat(bytes % 2);
}

export function withString(name: string, bytes: number): string {
  return withAction(name, `text := '${textOf(bytes)}'; ${END}`);
}

/** A number takes eight bytes. */
export function withVariables(name: string, bytes: number): string {
  return withAction(name, `VAR a : ARRAY[1..${Math.ceil(bytes / 8)}] OF REAL; END_VAR a[1] := 1.0; ${END}`);
}
