/** A phase's stored scenarios, run against its draft. */
import { createStore, type StoreApi } from 'zustand';
import type { PhaseTemplate, Scenario, Unit } from '../../../engine/documents/model.ts';
import { coverageOf, runningScenario } from '../../../engine/scenario/index.ts';
import type { CoveredPart, ScenarioResult, VirtualHost, Work } from '../../../engine/scenario/index.ts';
import { inSlices } from './slices.ts';

export interface SuiteRun {
  phase: PhaseTemplate;
  /** Those that have ended so far, with null for a pass. */
  failures: ReadonlyMap<Scenario, ScenarioResult['failure']>;
  /** Once all have ended. */
  coverage: CoveredPart[] | null;
}

export interface SuiteState {
  last: SuiteRun | null;
  /** Null unless they are running. */
  stop: (() => void) | null;
  runAll: (phase: PhaseTemplate, units: readonly Unit[], scenarios: readonly Scenario[]) => void;
}

export function createSuiteStore(): StoreApi<SuiteState> {
  return createStore<SuiteState>()((set, get) => ({
    last: null,
    stop: null,
    runAll(phase, units, scenarios) {
      get().stop?.();
      const stopping = new AbortController();
      const stop = (): void => {
        stopping.abort();
        set({ stop: null });
      };
      function* running(): Work<void> {
        const failures = new Map<Scenario, ScenarioResult['failure']>();
        const hosts: VirtualHost[] = [];
        for (const scenario of scenarios) {
          set({ last: { phase, failures: new Map(failures), coverage: null } });
          yield;
          const { failure, host } = yield* runningScenario(scenario, [phase, ...units]);
          failures.set(scenario, failure);
          if (host) hosts.push(host);
        }
        set({ last: { phase, failures, coverage: coverageOf(phase.spec, hosts) }, stop: null });
      }
      set({ stop });
      void inSlices(running(), stopping.signal);
    },
  }));
}
