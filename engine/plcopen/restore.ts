/** Gives a phase that was exported, and then changed in another tool, the fields that PLCopen has no place for. */
import {
  CHART_NAMES,
  type Chart,
  type ChartStep,
  type ChartTransition,
  type ParameterSpec,
  type PhaseSpec,
} from '../documents/model.ts';
import { allSteps } from '../edit/structure/names.ts';

/** Without its mark, an interlock reads as a transition or as a branch of a choice. */
function restoreInterlocks(read: Chart, old: readonly ChartTransition[]): Pick<Chart, 'transitions' | 'divergences'> {
  const ends = (from: string, to: string): string => JSON.stringify([from, to]);
  const interlocks = new Map(old.filter(({ interlock }) => interlock).map((each) => [ends(each.from, each.to), each]));
  // Of an ordinary way and an interlock between the same steps, only the mark can say which is which.
  for (const { from, to, interlock } of old) if (!interlock) interlocks.delete(ends(from, to));
  const ways = [...(read.transitions ?? [])];
  const divergences = read.divergences?.filter(({ type, from, branches }) => {
    if (type !== 'Selective' || !branches.some(({ to }) => interlocks.has(ends(from, to)))) return true;
    ways.push(...branches.map((branch) => ({ from, ...branch })));
    return false;
  });
  const transitions = ways.map((way) => {
    const interlock = interlocks.get(ends(way.from, way.to));
    return interlock && !way.interlock ? { ...way, interlock: true, priority: interlock.priority } : way;
  });
  return { transitions: transitions.length > 0 ? transitions : undefined, divergences };
}

function restoreChart(read: Chart, old: Chart | undefined, steps: ReadonlyMap<string, ChartStep>): Chart {
  return {
    ...read,
    ...restoreInterlocks(read, old?.transitions ?? []),
    steps: read.steps.map((step) => {
      const before = steps.get(step.name);
      const notes = [...new Set([...(before?.importNotes ?? []), ...(step.importNotes ?? [])])];
      return {
        ...before,
        ...step,
        actionST: step.actionST,
        subChart: step.subChart && restoreChart(step.subChart, before?.subChart, steps),
        importNotes: notes.length > 0 ? notes : undefined,
      };
    }),
  };
}

function restoreVariables(read: ParameterSpec[] | undefined, old: ParameterSpec[] = []): ParameterSpec[] | undefined {
  const before = new Map(old.map((each) => [each.name, each]));
  return read?.map((each) => ({ ...before.get(each.name), ...each }));
}

export function restore(read: PhaseSpec, old: PhaseSpec): PhaseSpec {
  const spec: PhaseSpec = {
    ...read,
    timeoutSeconds: old.timeoutSeconds,
    cmRoles: old.cmRoles,
    parameters: restoreVariables(read.parameters, old.parameters),
    outputs: restoreVariables(read.outputs, old.outputs),
  };
  for (const name of CHART_NAMES) {
    const [chart, before] = [read[name], old[name]];
    if (chart)
      spec[name] = restoreChart(chart, before, new Map(before && allSteps(before).map((step) => [step.name, step])));
  }
  return spec;
}
