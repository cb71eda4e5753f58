import { useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useRef, type ReactElement, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { AlarmItem } from '../../../server/protocol/index.ts';
import { Time } from '../../ui/Time.tsx';
import { sourceName, sourcePage } from './alarm-paths.ts';
import { PriorityBadge } from './PriorityBadge.tsx';

const USUAL_ROW_PX = 58;
/** Rows beyond the edge, which is where the Tab key goes next. */
const SPARE_ROWS = 6;

interface AlarmTableProps {
  alarms: AlarmItem[];
  /** The buttons of a row. */
  actions?: (alarm: AlarmItem) => ReactNode;
}

/** Only the rows in view are in the page, so that a flood costs no more to draw than a screenful. */
export function AlarmTable({ alarms, actions }: AlarmTableProps): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- nothing that it returns is memoized here
  const virtualizer = useVirtualizer({
    count: alarms.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => alarms[index]?.id ?? index, [alarms]),
    estimateSize: () => USUAL_ROW_PX,
    overscan: SPARE_ROWS,
  });
  const rows = virtualizer.getVirtualItems();
  return (
    <div ref={scroller} className="alarm-scroller">
      <table className="table alarm-table" aria-rowcount={alarms.length + 1}>
        <thead>
          <tr aria-rowindex={1}>
            <th className="alarm-priority">Priority</th>
            <th className="alarm-raised">Raised</th>
            <th className="alarm-source">Unit and phase</th>
            <th>Alarm</th>
            <th className="alarm-state">State</th>
            {actions && <th className="alarm-actions">Actions</th>}
          </tr>
        </thead>
        <tbody>
          <tr aria-hidden style={{ height: rows[0]?.start ?? 0 }} />
          {rows.map(({ index, key }) => {
            const alarm = alarms[index];
            return (
              alarm && (
                <tr
                  key={key}
                  ref={virtualizer.measureElement}
                  data-index={index}
                  data-new={!alarm.acknowledgedAt}
                  aria-rowindex={index + 2}
                >
                  <Cells alarm={alarm} />
                  {actions && <td className="alarm-actions">{actions(alarm)}</td>}
                </tr>
              )
            );
          })}
          <tr aria-hidden style={{ height: virtualizer.getTotalSize() - (rows.at(-1)?.end ?? 0) }} />
        </tbody>
      </table>
    </div>
  );
}

function Cells({ alarm }: { alarm: AlarmItem }): ReactElement {
  const { clearedAt, acknowledgedAt, shelved } = alarm;
  return (
    <>
      <td>
        <PriorityBadge alarm={alarm} />
      </td>
      <td>
        <Time at={alarm.raisedAt} />
      </td>
      <td>
        <p>{[alarm.plantUnit, alarm.lotId].filter(Boolean).join(' · ')}</p>
        <Link href={sourcePage(alarm)}>{sourceName(alarm)}</Link>
      </td>
      <td>
        <p className="alarm-text">{alarm.text}</p>
        <p className="muted">{alarm.kind}</p>
        {shelved && (
          <p>
            Shelved by {shelved.by} until <Time at={shelved.until} />: {shelved.reason}
          </p>
        )}
      </td>
      <td>
        {clearedAt ? (
          <p>
            Back to normal <Time at={clearedAt} />
          </p>
        ) : (
          <strong className="live-value">Active</strong>
        )}
        {acknowledgedAt ? (
          <p className="muted">
            Acknowledged by {alarm.acknowledgedBy} <Time at={acknowledgedAt} />
          </p>
        ) : (
          <p>Unacknowledged</p>
        )}
      </td>
    </>
  );
}
