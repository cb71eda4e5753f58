import { CornerLeftUp, Crosshair, Info } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { ElementStatus } from '../../../engine/batch/status-types.ts';
import { KIND_WORDS } from '../../../engine/edit/kinds.ts';
import { phaseIdIn, type BatchView } from '../../../server/protocol/index.ts';
import { useLink } from '../../api/link.ts';
import { ChartView } from '../../chart/ChartView.tsx';
import { Button } from '../../ui/Button.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { PhasePanel } from '../phase/PhasePanel.tsx';
import { StatusNotices } from '../phase/StatusNotices.tsx';
import { StateBadge } from '../StateBadge.tsx';
import { chartStatusOf, titleOf } from './element-status.ts';
import { ElementDetails } from './ElementDetails.tsx';
import { ResultHelp } from './ResultHelp.tsx';
import { KIND_AT, usePinned } from './use-pinned.ts';

interface ElementViewProps {
  batch: BatchView;
  /** Down to the element on show; empty for the recipe. */
  trail: ElementStatus[];
  /** Null while the page follows the batch. */
  onFollow: (() => void) | null;
  onOpen: (path: string) => void;
}

export function ElementView({ batch, trail, onFollow, onOpen }: ElementViewProps): ReactElement {
  const element = trail.at(-1);
  const { path = '', level = 'Recipe', children = batch.status.children } = element ?? {};
  const kind = KIND_AT[level];
  const title = element ? titleOf(element) : batch.recipe;
  const pinned = usePinned(batch, trail);
  const nowMs = useLink((link) => link.serverMs);
  // They close when anything happens, so that no prompt or hold is hidden behind them.
  const moment = [path, element?.state, ...batch.status.prompts.map(({ number }) => number)].join();
  const [detailed, setDetailed] = useState<string>();
  const [result] = batch.status.awaitedResults;
  const details = <ElementDetails batch={batch} element={element} pinned={pinned} />;
  const { pin } = pinned;
  const source =
    element?.template === null ? 'inline' : pin && (element ? `${pin.name} v${pin.version}` : `version ${pin.version}`);

  return (
    <section className="element" aria-label="Element">
      <div className="element-head">
        {element && (
          <Button
            icon={CornerLeftUp}
            aria-label="Up one level"
            title="Up one level"
            size="small"
            onClick={() => onOpen(trail.at(-2)?.path ?? '')}
          />
        )}
        <div className="element-heading">
          <h2>{title}</h2>
          <p>{[KIND_WORDS[kind].one, source, element?.unit && `on ${element.unit}`].filter(Boolean).join(' · ')}</p>
        </div>
        {element && <StateBadge state={element.state} />}
        {kind === 'PhaseTemplate' && (
          <Button
            icon={Info}
            size="small"
            aria-pressed={detailed === moment}
            onClick={() => setDetailed(detailed === moment ? undefined : moment)}
          >
            Details
          </Button>
        )}
        {onFollow && batch.status.current !== null && batch.status.endedAt === null && (
          <Button onClick={onFollow} icon={Crosshair} size="small">
            Follow the batch
          </Button>
        )}
      </div>
      <ErrorNotice title="The pinned version could not be fetched" error={pinned.error} />
      {kind !== 'PhaseTemplate' ? (
        <div className="element-body">
          {details}
          <div className="panel element-chart" data-halted={(element ?? batch.status).state}>
            {pinned.chart && (
              <ChartView
                key={path}
                chart={pinned.chart}
                label={`Chart of ${title}`}
                abovePhase={kind}
                status={chartStatusOf(children, nowMs)}
                onOpenStep={(name) => onOpen(path ? `${path}/${name}` : name)}
              />
            )}
          </div>
        </div>
      ) : detailed === moment ? (
        details
      ) : (
        <PhasePanel id={phaseIdIn(batch.id, path)}>
          {path === batch.status.current && element?.state !== 'Idle' && (
            <>
              <StatusNotices status={batch.status} />
              {result && <ResultHelp batch={batch.id} result={result} />}
            </>
          )}
        </PhasePanel>
      )}
    </section>
  );
}
