import { ChartLine } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import { LIMITS } from '../../../engine/limits.ts';
import type { TagView } from '../../../server/protocol/index.ts';
import { useLink } from '../../api/link.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { Choice, Select } from '../../ui/Field.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { Time } from '../../ui/Time.tsx';
import { Strip } from './Strip.tsx';
import { timelineOf, type Period, type Timeline } from './timeline.ts';
import type { TrendProps } from './Trend.tsx';
import { useEdges } from './use-edges.ts';
import { useHistory } from './use-history.ts';
import './trend.css';

const SHOWN_AT_FIRST = 6;
const GAPS_LISTED = 5;
/** Before the first step and after the last, so that a valve is seen to open and to shut. */
const MARGIN_MS = 1_000;
const GAP_SIDE_MS = 30_000;

interface Span {
  label: string;
  /** From the end of the trend. It is then cut to the run. */
  period: (endMs: number) => Period;
}

function last(label: string, ms: number): Span {
  return { label, period: (endMs) => ({ fromMs: endMs - ms, toMs: endMs }) };
}

const WHOLE_RUN = last('Whole run', Infinity);
const LATEST = [last('Last minute', 60_000), last('Last 10 minutes', 600_000), last('Last hour', 3_600_000)];

function spansAround({ fromMs, toMs }: Period): Span[] {
  const sideMs = Math.max(GAP_SIDE_MS, toMs - fromMs);
  return [
    { label: 'Around the gap', period: () => ({ fromMs: fromMs - sideMs, toMs: toMs + sideMs }) },
    { label: 'Just before it', period: () => ({ fromMs: fromMs - GAP_SIDE_MS, toMs: fromMs + MARGIN_MS }) },
    { label: 'Just after it', period: () => ({ fromMs: toMs - MARGIN_MS, toMs: toMs + GAP_SIDE_MS }) },
  ];
}

/** Measurements come before switches. A string has no trend. */
function drawable(tags: TagView[]): TagView[] {
  const distinct = [...new Map(tags.map((tag) => [tag.address, tag])).values()];
  return distinct
    .filter(({ type }) => type !== 'STRING')
    .sort((one, other) => Number(one.type === 'BOOL') - Number(other.type === 'BOOL'));
}

export function TrendStrips({ tags, journal, ...rest }: TrendProps): ReactElement {
  const timeline = useMemo(() => timelineOf(journal), [journal]);
  const offered = drawable(tags);
  if (timeline && offered.length > 0) return <Strips tags={offered} timeline={timeline} {...rest} />;
  return (
    <EmptyState icon={ChartLine} title="No trend">
      {offered.length > 0 ? 'It begins with the first step.' : 'Nothing here reads or writes a number or a switch.'}
    </EmptyState>
  );
}

function Strips({ tags, timeline, live, gap }: Omit<TrendProps, 'journal'> & { timeline: Timeline }): ReactElement {
  const [chosen, setChosen] = useState<ReadonlySet<string>>();
  const spans = gap ? [...spansAround(gap), WHOLE_RUN] : [WHOLE_RUN, ...LATEST];
  // The place of one of the spans, or what was selected on the trend.
  const [span, setSpan] = useState<number | Period>(0);
  const [pointedMs, setPointedMs] = useState<number | null>(null);
  const endMs = useLink(({ serverMs }) =>
    Math.max(timeline.toMs, live ? serverMs : Math.min(serverMs, timeline.toMs + MARGIN_MS)),
  );
  const wanted = typeof span === 'number' ? (spans[span] ?? WHOLE_RUN).period(endMs) : span;
  const period = { fromMs: Math.max(timeline.fromMs - MARGIN_MS, wanted.fromMs), toMs: Math.min(endMs, wanted.toMs) };
  const shown = tags.filter(({ address }, index) => chosen?.has(address) ?? index < SHOWN_AT_FIRST);
  const addresses = shown.map(({ address }) => address);
  const { value: recording, error } = useHistory(addresses, period, live && period.toMs === endMs);
  const edgesOf = useEdges(addresses, gap, endMs);

  const toggle = (address: string): void =>
    setChosen(new Set(addresses.includes(address) ? addresses.filter((a) => a !== address) : [...addresses, address]));
  const atMs = pointedMs ?? recording?.toMs ?? endMs;
  const gaps = timeline.gaps.filter(({ fromMs, toMs }) => toMs > period.fromMs && fromMs < period.toMs);

  return (
    <div className="trend">
      <div className="trend-tools">
        <Select
          aria-label="Span of the trend"
          value={typeof span === 'number' ? span : 'selection'}
          onChange={(event) => setSpan(Number(event.target.value))}
        >
          {spans.map(({ label }, index) => (
            <option key={label} value={index}>
              {label}
            </option>
          ))}
          {typeof span !== 'number' && <option value="selection">Selection</option>}
        </Select>
        <p className="muted small">
          {gap && pointedMs === null ? (
            'Last value before the gap → first after it'
          ) : (
            <>
              Values at <Time at={atMs} />
            </>
          )}
        </p>
      </div>
      <ErrorNotice error={error} />
      <ul aria-label="Trends">
        {recording &&
          shown.map((tag, index) => (
            <Strip
              key={tag.address}
              tag={tag}
              recording={recording}
              timeline={timeline}
              atMs={atMs}
              edges={pointedMs === null ? edgesOf(tag.address) : undefined}
              top={index === 0}
              bottom={index === shown.length - 1}
              onPoint={setPointedMs}
              onSelect={setSpan}
            />
          ))}
      </ul>
      {gaps.length > 0 && (
        <ul className="trend-gaps small" aria-label="Gaps in the trend">
          {gaps.length > GAPS_LISTED && <li>{gaps.length} gaps. The last of them:</li>}
          {gaps.slice(-GAPS_LISTED).map(({ label, fromMs, toMs }) => (
            <li key={`${label} ${toMs}`}>
              {label} from <Time at={fromMs} /> to <Time at={toMs} />
            </li>
          ))}
        </ul>
      )}
      <details className="trend-tags small">
        <summary>
          Tags: {shown.length} of {tags.length} shown
        </summary>
        <div>
          {tags.map((tag) => (
            <Choice
              key={tag.address}
              type="checkbox"
              checked={shown.includes(tag)}
              disabled={!shown.includes(tag) && shown.length >= LIMITS.tagsPerTrend}
              onChange={() => toggle(tag.address)}
            >
              <code>{tag.path}</code>
            </Choice>
          ))}
        </div>
      </details>
    </div>
  );
}
