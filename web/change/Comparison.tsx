import { useMemo, useState, type ReactElement } from 'react';
import { isComposite } from '../../engine/documents/levels.ts';
import { cleanText, loadDocuments } from '../../engine/documents/load.ts';
import type { Document, FieldPath } from '../../engine/documents/model.ts';
import { chartAt, chartFieldsOf, chartOf, elementOf, type ChartField } from '../../engine/edit/chart-path.ts';
import { diffCharts, type ChartDifference } from '../../engine/edit/diff-chart.ts';
import { readOptOuts } from '../../engine/edit/opt-out-comments.ts';
import type { DocumentVersion } from '../../server/protocol/index.ts';
import { ChartView } from '../chart/ChartView.tsx';
import { CHARTS } from '../editor/places.ts';
import { EmptyState } from '../ui/EmptyState.tsx';
import { Select } from '../ui/Field.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import { changeGroups } from './change-groups.ts';
import { ChangeList } from './ChangeList.tsx';
import { LineDifference } from './LineDifference.tsx';

const SIDES = ['both', 'earlier', 'later'] as const;

interface Shown {
  tab: ChartField | 'yaml';
  side: keyof ChartDifference;
  /** Within the chart. */
  selection: FieldPath | null;
}

/** With the one comment that admission reads. */
function documentOf({ text, document }: DocumentVersion): Document {
  const [loaded] = loadDocuments(text);
  return loaded ? readOptOuts(loaded, document) : document;
}

function showing(path: FieldPath, otherwise: Shown['tab']): Shown {
  const inChart = path.slice(2);
  return { tab: chartOf(path) ?? otherwise, side: 'both', selection: elementOf(inChart) && inChart };
}

export interface Compared {
  /** Null to show all of `later` as new. */
  earlier: DocumentVersion | null;
  later: DocumentVersion;
}

function compare({ earlier, later }: Compared) {
  const [before, after] = [earlier && documentOf(earlier), documentOf(later)];
  const charts = new Map(
    chartFieldsOf(after).map((field) => [
      field,
      diffCharts(before ? chartAt(before, field) : undefined, chartAt(after, field)),
    ]),
  );
  return { groups: changeGroups(before, after), charts };
}

/** Two versions of a document: drawn on its charts, listed field by field, and as text. */
export function Comparison({ earlier, later }: Compared): ReactElement {
  const { groups, charts } = useMemo(() => compare({ earlier, later }), [earlier, later]);
  const fields = [...charts].flatMap(([field, { both }]) => (both.chart ? field : []));
  const [before, after] = [earlier ? cleanText(earlier.text) : undefined, cleanText(later.text)];
  const [{ tab, side, selection }, show] = useState(() =>
    showing(
      groups.find(({ path }) => chartOf(path))?.path ?? [],
      groups.length === 0 && before !== after ? 'yaml' : (fields[0] ?? 'yaml'),
    ),
  );
  const tabs = fields.map((field) => {
    const count = groups.filter(({ path }) => chartOf(path) === field).length;
    const label = (
      <>
        {CHARTS[field].title}
        {count > 0 && (
          <span className="change-count">
            {count}
            <span className="visually-hidden"> changed</span>
          </span>
        )}
      </>
    );
    return { id: field, label };
  });
  const drawn = tab === 'yaml' ? undefined : charts.get(tab)?.[side];
  const names = { both: 'Both versions', earlier: `Version ${earlier?.version}`, later: `Version ${later.version}` };
  const sideChoice = earlier && drawn && (
    <Select
      className="comparison-side"
      aria-label="Draw"
      value={side}
      onChange={({ target }) => show({ tab, side: SIDES[target.selectedIndex] ?? side, selection: null })}
    >
      {SIDES.map((each) => (
        <option key={each} value={each}>
          {names[each]}
        </option>
      ))}
    </Select>
  );
  return (
    <div className="comparison">
      <Tabs<Shown['tab']>
        label="Parts of the document"
        tabs={[...tabs, { id: 'yaml', label: 'YAML' }]}
        value={tab}
        onChange={(chosen) => show({ tab: chosen, side, selection: null })}
        aside={sideChoice}
      >
        {tab === 'yaml' ? (
          <LineDifference before={before} after={after} />
        ) : drawn?.chart ? (
          <ChartView
            key={tab}
            chart={drawn.chart}
            label={`${CHARTS[tab].title} chart`}
            altered={drawn.altered}
            abovePhase={isComposite(later.document) ? later.document.kind : undefined}
            selection={selection}
            onSelect={(path) => show({ tab, side, selection: path })}
          />
        ) : (
          <EmptyState title={`${names[side]} has no such chart`}>{CHARTS[tab].whenAbsent}</EmptyState>
        )}
      </Tabs>
      {groups.length > 0 ? (
        <ChangeList
          groups={groups}
          selection={selection && side !== 'earlier' ? ['spec', tab, ...selection] : null}
          onSelect={(path) => show(showing(path, tab))}
        />
      ) : (
        <EmptyState title="No field differs">
          {before === after ? 'The two texts are the same.' : 'Only comments or layout do, which the YAML tab shows.'}
        </EmptyState>
      )}
    </div>
  );
}
