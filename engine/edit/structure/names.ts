import type { Chart, ChartStep } from '../../documents/model.ts';

/** Those of its sub-charts too. */
export function allSteps(chart: Chart): ChartStep[] {
  return chart.steps.flatMap((step) => (step.subChart ? [step, ...allSteps(step.subChart)] : step));
}

export function depthOf(chart: Chart): number {
  return chart.steps.reduce((depth, { subChart }) => (subChart ? Math.max(depth, 1 + depthOf(subChart)) : depth), 0);
}

export type Namer = (wanted: string) => string;

/** Gives the name that is wanted if it is free, and else the next of its series: `fill_2`, `fill_3`. None is given twice. */
export function namer(named: readonly { name: string }[] = []): Namer {
  const taken = new Set(named.map(({ name }) => name.toLowerCase()));
  return (wanted) => {
    const [, stem = wanted, last = '1'] = /^(.*)_(\d{1,6})$/s.exec(wanted) ?? [];
    let name = wanted;
    for (let number = Number(last) + 1; taken.has(name.toLowerCase()); number++) name = `${stem}_${number}`;
    taken.add(name.toLowerCase());
    return name;
  };
}

/** The first step of any chart counts as number one, whatever it is called. */
export const NEW_STEP = 'step_2';

export function stepNamer(root: Chart): Namer {
  return namer(allSteps(root));
}
