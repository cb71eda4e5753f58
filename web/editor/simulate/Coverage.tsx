import { useMemo, type ReactElement } from 'react';
import { rootChartOf } from '../../../engine/documents/levels.ts';
import {
  CHART_NAMES,
  type ChartName,
  type Composite,
  type FieldPath,
  type PhaseSpec,
} from '../../../engine/documents/model.ts';
import { KIND_WORDS } from '../../../engine/edit/kinds.ts';
import type { CoveredPart } from '../../../engine/scenario/index.ts';
import { ChartView } from '../../chart/ChartView.tsx';
import { CHART_LABELS } from '../../operate/phase/use-charts.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Panel } from '../../ui/Page.tsx';
import { Tabs } from '../../ui/Tabs.tsx';

/** The phase's chart that is shown, and what is selected in it. */
export interface Spot {
  chart: ChartName;
  path: FieldPath | null;
}

const KINDS = [
  { kind: 'step', title: 'Steps' },
  { kind: 'transition', title: 'Transitions' },
  { kind: 'branch', title: 'Branches' },
] as const;

export function CoveragePanel({ parts, onShow }: { parts: CoveredPart[]; onShow: (spot: Spot) => void }): ReactElement {
  const missed = parts.filter(({ reached }) => !reached);
  const kinds = parts.some(({ chart }) => chart !== null) ? KINDS : KINDS.slice(0, 1);
  return (
    <Panel title="Coverage">
      <dl className="simulate-counts">
        {kinds.map(({ kind, title }) => {
          const all = parts.filter((part) => part.kind === kind);
          return (
            <div key={kind}>
              <dt>{title}</dt>
              <dd>{all.length === 0 ? 'none' : `${all.filter(({ reached }) => reached).length} of ${all.length}`}</dd>
            </div>
          );
        })}
      </dl>
      <p className="simulate-summary">
        {missed.length === 0 ? 'The scenarios reach everything.' : 'No scenario reaches these:'}
      </p>
      <ul className="simulate-missed">
        {missed.map(({ kind, chart, path, title }) => (
          <li key={[chart, ...path].join()}>
            <button type="button" onClick={() => onShow({ chart: chart ?? 'actionChart', path: [...path] })}>
              <code>{title}</code>{' '}
              <span className="muted">
                {kind}
                {chart && chart !== 'actionChart' && `, ${CHART_LABELS[chart].toLowerCase()}`}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

interface CoverageChartProps {
  /** Null until every scenario has run. */
  parts: CoveredPart[] | null;
  spot: Spot;
  onShow: (spot: Spot) => void;
}

export function CompositeCoverage({
  composite,
  parts,
  spot,
  onShow,
}: CoverageChartProps & { composite: Composite }): ReactElement {
  const unreached = useMemo(() => parts?.filter(({ reached }) => !reached).map(({ path }) => path), [parts]);
  return (
    <div className="panel phase-chart">
      <ChartView
        chart={rootChartOf(composite).chart}
        label={`${KIND_WORDS[composite.kind].one} chart`}
        abovePhase={composite.kind}
        unreached={unreached}
        selection={spot.path}
        onSelect={(path) => onShow({ ...spot, path })}
      />
    </div>
  );
}

export function PhaseCoverage({ spec, parts, spot, onShow }: CoverageChartProps & { spec: PhaseSpec }): ReactElement {
  const missed = useMemo(() => parts?.filter(({ reached }) => !reached) ?? [], [parts]);
  const unreached = useMemo(
    () => missed.filter(({ chart }) => chart === spot.chart).map(({ path }) => path),
    [missed, spot.chart],
  );
  const tabs = CHART_NAMES.filter((name) => spec[name]).map((name) => {
    const count = missed.filter(({ chart }) => chart === name).length;
    const badge = count > 0 && (
      <Badge>
        {count}
        <span className="visually-hidden"> not reached</span>
      </Badge>
    );
    return {
      id: name,
      label: (
        <>
          {CHART_LABELS[name]} {badge}
        </>
      ),
    };
  });
  const chart = spec[spot.chart];
  return (
    <div className="panel phase-chart">
      <Tabs label="Charts" tabs={tabs} value={spot.chart} onChange={(name) => onShow({ chart: name, path: null })}>
        {chart && (
          <ChartView
            key={spot.chart}
            chart={chart}
            label={CHART_LABELS[spot.chart]}
            unreached={unreached}
            selection={spot.path}
            onSelect={(path) => onShow({ ...spot, path })}
          />
        )}
      </Tabs>
    </div>
  );
}
