import { Check, ListChecks, Play, Square, X } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import { useStore } from 'zustand';
import type { Scenario } from '../../../engine/documents/model.ts';
import { nounOf } from '../../../engine/edit/kinds.ts';
import { subjectOf, type ScenarioResult } from '../../../engine/scenario/index.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { GuardedButton } from '../../ui/GuardedButton.tsx';
import { Panel } from '../../ui/Page.tsx';
import { useEditor } from '../use-editor.ts';
import { CompositeCoverage, CoveragePanel, PhaseCoverage, type Spot } from './Coverage.tsx';
import { useDocuments, useErrors, useIsDraft, useSimulator, useSubject } from './use-simulator.ts';
import { Failure } from './Verb.tsx';

interface ScenarioItemProps {
  scenario: Scenario;
  /** Undefined until it has run. */
  failure: ScenarioResult['failure'] | undefined;
  /** Null where it cannot be opened. */
  onOpen: (() => void) | null;
}

function ScenarioItem({ scenario: { metadata, spec }, failure, onOpen }: ScenarioItemProps): ReactElement {
  return (
    <li>
      <div className="simulate-scenario">
        <strong>{metadata.name}</strong>
        {failure === null && <Badge icon={Check}>Passed</Badge>}
        {failure && (
          <Badge tone="danger" icon={X}>
            Failed
          </Badge>
        )}
        {onOpen && (
          <Button size="small" aria-label={`Open ${metadata.name}`} onClick={onOpen}>
            Open
          </Button>
        )}
      </div>
      {spec.description && <p className="muted">{spec.description}</p>}
      {failure && <Failure failure={failure} script={spec.script} />}
    </li>
  );
}

export function Scenarios(): ReactElement {
  const subject = useSubject();
  const documents = useDocuments();
  const known = useEditor((state) => state.known);
  const runnable = useErrors().length === 0;
  const { suite, session, part } = useSimulator();
  const { last, stop, runAll } = useStore(suite);
  const [spot, setSpot] = useState<Spot>({ chart: 'actionChart', path: null });
  const scenarios = useMemo(
    () =>
      known
        .filter((each) => each.kind === 'Scenario')
        .filter(({ spec }) => subjectOf(spec, [subject, ...documents]) === subject),
    [known, subject, documents],
  );
  // What was found on an earlier draft says nothing of this one.
  const run = useIsDraft(last?.subject) ? last : null;
  const failures = scenarios.map((scenario) => run?.failures.get(scenario));
  const ended = failures.filter((failure) => failure !== undefined).length;
  const passed = failures.filter((failure) => failure === null).length;
  const coverage = ended === scenarios.length ? (run?.coverage ?? null) : null;

  const open = ({ spec: { phase: _phase, recipe: _recipe, script, ...setting } }: Scenario): void => {
    session.getState().replay({ subject, documents, setting }, script);
    part.setState('by-hand');
  };
  const summary = [
    ended > 0 && `${passed} passed`,
    ended > passed && `${ended - passed} failed`,
    ended < scenarios.length && `${scenarios.length - ended} ${stop ? 'to go' : 'not run on this draft'}`,
  ];
  const runButton = (
    <GuardedButton
      size="small"
      variant={stop ? 'default' : 'primary'}
      icon={stop ? Square : Play}
      explainAt="end"
      obstacle={runnable || stop ? null : 'The draft has errors.'}
      onClick={stop ?? (() => runAll(subject, documents, scenarios))}
    >
      {stop ? 'Stop running' : 'Run all'}
    </GuardedButton>
  );

  return (
    <div className="simulate-suite">
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so the keyboard must reach it */}
      <section className="phase-now" aria-label="Results" tabIndex={0}>
        <Panel title="Stored scenarios" aside={scenarios.length > 0 && runButton}>
          {scenarios.length === 0 ? (
            <EmptyState icon={ListChecks} title={`This ${nounOf(subject.kind)} has none yet`}>
              Work it by hand, and save what you did as a scenario.
            </EmptyState>
          ) : (
            <output className="simulate-summary" aria-label="Outcome">
              {summary.filter(Boolean).join(', ')}
            </output>
          )}
          <ul className="phase-items">
            {scenarios.map((scenario, index) => (
              <ScenarioItem
                key={scenario.metadata.name}
                scenario={scenario}
                failure={failures[index]}
                onOpen={runnable && failures[index]?.verb !== null ? () => open(scenario) : null}
              />
            ))}
          </ul>
        </Panel>
        {coverage && <CoveragePanel parts={coverage} onShow={setSpot} />}
      </section>
      {subject.kind === 'PhaseTemplate' ? (
        <PhaseCoverage spec={subject.spec} parts={coverage} spot={spot} onShow={setSpot} />
      ) : (
        <CompositeCoverage composite={subject} parts={coverage} spot={spot} onShow={setSpot} />
      )}
    </div>
  );
}
