/** What a step and a transition look like, wherever they come to stand. */
import { formatDuration, secondsToMs } from '../../documents/duration.ts';
import type { ChartStep } from '../../documents/model.ts';
import { childCard, type Standing } from './child-face.ts';
import type { Badge, Box, GuardShape, StepShape } from './shapes.ts';
import { cellCount, oneLine, wrap } from './text.ts';

/** The style sheet of the chart sets type to these sizes. */
export const STEP_WIDTH = 192;
const STEP_PADDING = 10;
const STEP_MIN_HEIGHT = 56;
const TITLE_CELLS = 23;
const TITLE_ROW = 17;
const NAME_ROW = 17;
const BADGE_HEIGHT = 18;
const BADGE_GAP = 3;
const BADGE_CELL = 5.5;
const BADGE_ICON = 24;
const ACTION_TIE = 14;
const ACTION_WIDTH = 250;
const CHILD_WIDTH = 310;
const ACTION_CELLS = 35;
const CODE_CELL = 7;
const CODE_ROW = 15;
const CONDITION_CELLS = 36;
const CONDITION_ROWS = 4;
/** A label grows by this much at a time, so that its neighbours do not creep at every keystroke. */
const LABEL_STEP = 28;

export type StepFace = Omit<StepShape, 'id' | 'owner' | 'box'> & Pick<Box, 'width' | 'height'>;
export type GuardFace = Pick<GuardShape, 'condition' | 'caption' | 'rows'> & Pick<Box, 'width' | 'height'>;

function badgesOf(step: ChartStep, abovePhase: boolean): Omit<Badge, 'box'>[] {
  const badges: Omit<Badge, 'box'>[] = [];
  const add = (kind: Badge['kind'], text: string, meaning: string) => badges.push({ kind, text, meaning });
  if (step.waitForAction === false) add('background', 'Background', 'The action runs in the background');
  if (step.timeoutSeconds) {
    const bound = formatDuration(secondsToMs(step.timeoutSeconds));
    if (abovePhase) add('timeout', `Budget ${bound}`, `Has a budget of ${bound}`);
    else add('timeout', bound, `Times out after ${bound}`);
  }
  if (step.holdAfterSeconds) {
    const bound = formatDuration(secondsToMs(step.holdAfterSeconds));
    add('hold-after', `Hold ${bound}`, `Holds the phase after ${bound}`);
  }
  if (step.onControlGap) add('gap-verdict', `Gap: ${step.onControlGap}`, `On a control gap: ${step.onControlGap}`);
  if (step.continuous) add('continuous', 'Continuous', 'Its dwell must be unbroken');
  if (step.pausePoint) add('pause-point', 'Pause point', 'The phase may pause here');
  if (step.verifyPrompts) add('countersign', 'Countersign', 'A second person countersigns its prompts');
  if (step.importNotes?.length) {
    const notes = `${step.importNotes.length} import ${step.importNotes.length === 1 ? 'note' : 'notes'}`;
    add('import-notes', notes, `Has ${notes} to resolve`);
  }
  if (step.subChart) {
    const count = step.subChart.steps.length;
    const steps = `${count} ${count === 1 ? 'step' : 'steps'}`;
    add('sub-chart', `Sub-chart, ${steps}`, `Has a sub-chart of ${steps}`);
  }
  return badges;
}

function badgeWidth(text: string): number {
  const broadLetters = text.match(/[mBG\d]/g)?.length ?? 0;
  return Math.ceil(BADGE_ICON + (text.length + broadLetters / 3) * BADGE_CELL);
}

/** Rows are centred. A sub-chart's badge takes a whole row, where a watcher reads which inner step is active. */
function flowBadges(step: ChartStep, top: number, abovePhase: boolean): Badge[] {
  const room = STEP_WIDTH - 2 * STEP_PADDING;
  let x = 0;
  let y = top;
  const rowEnds = new Map<number, number>();
  const badges = badgesOf(step, abovePhase).map((badge) => {
    const width = badge.kind === 'sub-chart' ? room : Math.min(room, badgeWidth(badge.text));
    if (x + width > room) [x, y] = [0, y + BADGE_HEIGHT + BADGE_GAP];
    const box = { x: STEP_PADDING + x, y, width, height: BADGE_HEIGHT };
    rowEnds.set(y, x + width);
    x += width + BADGE_GAP;
    return { ...badge, box };
  });
  for (const { box } of badges) box.x += Math.floor((room - (rowEnds.get(box.y) ?? room)) / 2);
  return badges;
}

/** The action's size does not depend on its text, so typing in it moves nothing. */
export function stepFace(step: ChartStep, initial: boolean, missing: boolean, standing?: Standing): StepFace {
  const title = oneLine(step.description ?? '') || step.name;
  const titleRows = wrap(title, TITLE_CELLS, 3).length;
  const textBottom = STEP_PADDING + titleRows * TITLE_ROW + NAME_ROW;
  const badges = flowBadges(step, textBottom + BADGE_GAP, standing !== undefined);
  const lastBadge = badges.at(-1)?.box;
  const card = standing && childCard(step, standing);
  const contentBottom = Math.max(
    lastBadge ? lastBadge.y + BADGE_HEIGHT : textBottom,
    card ? (2 + card.bindings.length) * CODE_ROW : 0,
  );
  const height = Math.max(STEP_MIN_HEIGHT, contentBottom + STEP_PADDING);
  const child = card ? { ...card, box: { x: STEP_WIDTH + ACTION_TIE, y: 0, width: CHILD_WIDTH, height } } : null;
  const action =
    !child && step.actionST?.trim()
      ? {
          text: step.actionST,
          rows: Math.floor((height - STEP_PADDING) / CODE_ROW),
          box: { x: STEP_WIDTH + ACTION_TIE, y: 0, width: ACTION_WIDTH, height },
        }
      : null;
  const beside = (child ?? action)?.box;
  const bound = Math.min(step.timeoutSeconds || Infinity, step.holdAfterSeconds || Infinity);
  return {
    kind: 'step',
    name: step.name,
    title,
    titleRows,
    initial,
    missing,
    boundSeconds: Number.isFinite(bound) ? bound : null,
    body: { x: 0, y: 0, width: STEP_WIDTH, height },
    badges,
    action,
    child,
    width: beside ? beside.x + beside.width : STEP_WIDTH,
    height,
  };
}

export function guardFace(
  conditionST: string | undefined,
  description: string | undefined,
  whenEmpty = 'TRUE',
): GuardFace {
  const condition = oneLine(conditionST ?? '');
  const rows = wrap(condition || whenEmpty, CONDITION_CELLS, CONDITION_ROWS);
  const caption = wrap(oneLine(description ?? ''), CONDITION_CELLS, 1)[0] || null;
  const cells = Math.max(...rows.map(cellCount), cellCount(caption ?? ''));
  return {
    condition,
    caption,
    rows,
    width: Math.ceil((cells * CODE_CELL + 8) / LABEL_STEP) * LABEL_STEP,
    height: (rows.length + (caption ? 1 : 0)) * CODE_ROW + 5,
  };
}

export interface ActionRow {
  /** From 1, in the action's own text. */
  line: number;
  text: string;
}

/** The rows to show of an action: its first, or those around `currentLine`. Long lines wrap where there is room. */
export function actionExcerpt(text: string, rows: number, currentLine: number | null): ActionRow[] {
  const lines = text
    .split(/\r\n|\r|\n/)
    .map((content, index) => ({ line: index + 1, text: content.replaceAll('\t', '  ').trimEnd() }))
    .filter((row) => row.text !== '');
  const current = lines.findIndex((row) => row.line === currentLine);
  const first = Math.max(0, Math.min(current - Math.floor((rows - 1) / 2), lines.length - rows));
  const shown = lines.slice(first, first + rows);
  let spare = rows - shown.length;
  const excerpt = shown.flatMap(({ line, text: content }) => {
    const hanging = spare > 0 && cellCount(content) > ACTION_CELLS ? '  ' : '';
    const pieces = wrap(content, ACTION_CELLS - hanging.length, spare + 1);
    spare -= pieces.length - 1;
    return pieces.map((piece, index) => ({ line, text: index > 0 ? hanging + piece : piece }));
  });
  const last = excerpt.at(-1);
  if (last && first + rows < lines.length && !last.text.endsWith('…')) {
    last.text = wrap(`${last.text} …`, ACTION_CELLS, 1).join('');
  }
  return excerpt;
}
