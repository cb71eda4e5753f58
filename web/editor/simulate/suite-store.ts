/** A document's stored scenarios, run against its draft. */
import { createStore, type StoreApi } from 'zustand';
import type { Document, Scenario } from '../../../engine/documents/model.ts';
import { coverageOf, runningScenario } from '../../../engine/scenario/index.ts';
import type { CoveredPart, Host, ScenarioResult, Subject, Work } from '../../../engine/scenario/index.ts';
import { inSlices } from './slices.ts';

export interface SuiteRun {
  subject: Subject;
  /** Those that have ended so far, with null for a pass. */
  failures: ReadonlyMap<Scenario, ScenarioResult['failure']>;
  /** Once all have ended. */
  coverage: CoveredPart[] | null;
}

export interface SuiteState {
  last: SuiteRun | null;
  /** Null unless they are running. */
  stop: (() => void) | null;
  runAll: (subject: Subject, documents: readonly Document[], scenarios: readonly Scenario[]) => void;
}

export function createSuiteStore(): StoreApi<SuiteState> {
  return createStore<SuiteState>()((set, get) => ({
    last: null,
    stop: null,
    runAll(subject, documents, scenarios) {
      get().stop?.();
      const stopping = new AbortController();
      const stop = (): void => {
        stopping.abort();
        set({ stop: null });
      };
      function* running(): Work<void> {
        const failures = new Map<Scenario, ScenarioResult['failure']>();
        const hosts: Host[] = [];
        for (const scenario of scenarios) {
          set({ last: { subject, failures: new Map(failures), coverage: null } });
          yield;
          const { failure, host, batch } = yield* runningScenario(scenario, [subject, ...documents]);
          failures.set(scenario, failure);
          hosts.push(...[host, batch].filter((each) => each !== null));
        }
        set({ last: { subject, failures, coverage: coverageOf(subject, hosts) }, stop: null });
      }
      set({ stop });
      void inSlices(running(), stopping.signal);
    },
  }));
}
