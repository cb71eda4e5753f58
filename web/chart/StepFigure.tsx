import {
  Check,
  CirclePause,
  Hand,
  Infinity as Unbroken,
  Layers,
  Play,
  Signature,
  StickyNote,
  Timer,
  Unplug,
  Workflow,
  type LucideIcon,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { actionExcerpt, type Badge, type BadgeKind, type StepShape } from '../../engine/edit/layout/index.ts';
import { AlterationMark } from './AlterationMark.tsx';
import { childFacts, ChildFigure } from './ChildFigure.tsx';
import { FlagMark } from './FlagMark.tsx';
import { figureAttributes, placed, type Look } from './look.ts';
import type { LiveStep } from './scene.ts';

const BADGE_ICONS: Record<BadgeKind, LucideIcon> = {
  background: Layers,
  timeout: Timer,
  'hold-after': Hand,
  'gap-verdict': Unplug,
  continuous: Unbroken,
  'pause-point': CirclePause,
  countersign: Signature,
  'import-notes': StickyNote,
  'sub-chart': Workflow,
};

/** `4:05`, or `1:04:05`. */
function clock(seconds: number): string {
  const whole = Math.floor(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const two = (amount: number) => String(amount).padStart(2, '0');
  return `${hours > 0 ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}

function StepBadge({ badge, inner }: { badge: Badge; inner: string[] }): ReactElement {
  const running = badge.kind === 'sub-chart' && inner.length > 0;
  const Icon = BADGE_ICONS[badge.kind];
  return (
    <span
      className="chart-badge"
      data-kind={badge.kind}
      data-running={running}
      style={placed(badge.box)}
      title={badge.kind === 'sub-chart' ? 'Open the sub-chart' : badge.meaning}
    >
      <Icon aria-hidden />
      <span>{running ? inner.join(', ') : badge.text}</span>
    </span>
  );
}

function Action({ action, line }: { action: NonNullable<StepShape['action']>; line: number | null }): ReactElement {
  return (
    <div className="chart-action" style={{ ...placed(action.box), height: undefined }}>
      {actionExcerpt(action.text, action.rows, line).map((row, index) => (
        <div key={index} data-current={row.line === line}>
          {row.text}
        </div>
      ))}
    </div>
  );
}

function liveFacts({ line, waitingFor, ready, inner }: LiveStep): (string | false | null)[] {
  return [
    'Active',
    inner.length > 0 && `Active inside: ${inner.join(', ')}`,
    line !== null && `On line ${line}`,
    waitingFor && `Waiting for ${waitingFor}`,
    ready && 'Ready to advance',
  ];
}

export function StepFigure({ shape, look }: { shape: StepShape; look: Look }): ReactElement {
  const { name, title, titleRows, body, badges, action, child, boundSeconds, missing } = shape;
  const { live, completed, flag } = look;
  const state = live ? 'active' : completed ? 'completed' : 'idle';
  const facts = [
    title !== name && title,
    ...(live ? liveFacts(live) : [completed && 'Completed']),
    ...(child ? childFacts(child, look.alteration !== 'removed') : []),
    ...badges.map((badge) => badge.meaning),
  ];
  const note = missing
    ? 'No such step'
    : live?.ready
      ? 'Ready'
      : look.unreached
        ? 'Never reached'
        : title !== name && name;
  return (
    <div className="chart-step" data-step={name} data-state={state} {...figureAttributes(look, facts)}>
      <div className="chart-step-body" data-initial={shape.initial} data-missing={missing} style={placed(body)}>
        <div className="chart-step-text" style={{ height: badges[0] ? badges[0].box.y + 4 : body.height }}>
          <div className="chart-step-title" style={{ WebkitLineClamp: titleRows }} title={title}>
            {title}
          </div>
          {(note || live) && (
            <div className="chart-step-note">
              {note && <code>{note}</code>}
              {live && (
                <span className="chart-elapsed live-value">
                  {clock(live.elapsedSeconds)}
                  {boundSeconds !== null && <span> / {clock(boundSeconds)}</span>}
                </span>
              )}
            </div>
          )}
        </div>
        {badges.map((badge) => (
          <StepBadge key={badge.kind} badge={badge} inner={live?.inner ?? []} />
        ))}
        {live && boundSeconds !== null && (
          <div className="chart-progress" style={{ scale: `${Math.min(1, live.elapsedSeconds / boundSeconds)} 1` }} />
        )}
        {state !== 'idle' && <span className="chart-token">{live ? <Play aria-hidden /> : <Check aria-hidden />}</span>}
        <FlagMark flag={flag} />
        <AlterationMark look={look} />
      </div>
      {action && <Action action={action} line={live?.line ?? null} />}
      {child && <ChildFigure step={name} child={child} opens={look.opens} />}
    </div>
  );
}
