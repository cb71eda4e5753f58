/** The part of a phase's plan that its holding chart needs. Ids and slots stay as they are in the whole. */
import type { ChartSet, PlanChart, PlanStep } from '../chart/plan.ts';
import type { Plan } from '../phase/plan.ts';
import { findTag } from '../phase/tags.ts';
import { BANKS, bankOf, emptyRoutine, HOST_BUILTINS, indexOf, OPCODES } from '../st/program.ts';

/** The chart's actions and conditions, and the functions that they call. */
function routinesOf({ steps, program }: ChartSet, { first, end }: PlanChart): Set<number> {
  const used = new Set(
    steps
      .slice(first, end)
      .flatMap(({ action, guards }) => [action, ...guards.map(({ condition }) => condition?.routine)])
      .filter((routine) => typeof routine === 'number'),
  );
  for (const routine of used) {
    for (const [opcode, callee] of program.routines[routine]?.code ?? []) {
      if (opcode === OPCODES.call && callee !== undefined) used.add(callee);
    }
  }
  return used;
}

/** The units whose tags the chart names. Where a path is computed, it could be any of the phase's. */
export function unitsNamedBy(plan: Plan, chart: PlanChart): string[] {
  const { program, equipment } = plan;
  const units = new Set<string>();
  for (const routine of routinesOf(plan, chart)) {
    for (const [opcode, , builtin = -1, , path = 0] of program.routines[routine]?.code ?? []) {
      if (opcode !== OPCODES.host || !['READ', 'WRITE'].includes(HOST_BUILTINS[builtin] ?? '')) continue;
      if (bankOf(path) !== BANKS.constant) return equipment?.units ?? [];
      const address = findTag(equipment?.tags ?? [], String(program.constants[indexOf(path)]))?.address;
      const unit = equipment?.units.find((each) => address?.startsWith(`${each}/`));
      if (unit !== undefined) units.add(unit);
    }
  }
  return [...units];
}

export function excerptOf(set: ChartSet, chart: PlanChart): ChartSet {
  const used = routinesOf(set, chart);
  const { terms: _terms, routines, ...program } = set.program;
  const emptied = (step: PlanStep): PlanStep => ({ ...step, label: step.name, action: null, guards: [] });
  return {
    program: { ...program, routines: routines.map((routine, id) => (used.has(id) ? routine : emptyRoutine())) },
    steps: set.steps.slice(0, chart.end).map((step, id) => (id < chart.first ? emptied(step) : step)),
    forks: set.forks,
  };
}
