/** A batch record as tables, which the page, the PDF and the CSV all draw, so that none says more than another. */
import type { Scalar } from '../../engine/documents/model.ts';
import type { Signature } from '../../engine/phase/io.ts';
import { withoutNoise } from './reals.ts';
import type { BatchRecord } from './record.ts';
import type { RuledGap } from './review.ts';

export type Cell = Scalar | null | { time: string } | { signatures: Signature[] };

export interface Section {
  title: string;
  /** Headings, each with its share of the width. */
  columns: Record<string, number>;
  rows: Cell[][];
}

export interface RecordLayout {
  title: string;
  /** What a reader must know before trusting the rest. */
  cautions: { title: string; text: string; grave: boolean }[];
  facts: [label: string, value: Cell][];
  sections: Section[];
}

const TIME = 2.8;
const SIGNATURE = 4.8;

function time(at: string | null): Cell {
  return at === null ? null : { time: at };
}

function signed(...signatures: (Signature | null | undefined)[]): Cell {
  return { signatures: signatures.flatMap((signature) => signature ?? []) };
}

function place(path: string | null): string {
  return path || 'Batch';
}

/** A line for each value, so that a text in it reads as it was sent, without JSON's escapes. */
function provenanceLines(value: unknown, key = ''): string[] {
  if (typeof value === 'object' && value !== null)
    return Object.entries(value).flatMap(([name, inner]) => provenanceLines(inner, key ? `${key}.${name}` : name));
  return [`${key && `${key}: `}${typeof value === 'string' ? value : JSON.stringify(value)}`];
}

function cautionsOf({
  chainFaults,
  demo,
  versions,
  disposition,
  endState,
  openCount,
}: BatchRecord): RecordLayout['cautions'] {
  const unapproved = versions.filter(({ approved }) => !approved).length;
  return [
    chainFaults.length > 0 && { title: 'This record does not verify', text: chainFaults.join('; '), grave: true },
    disposition === 'Rejected' && { title: 'Rejected', text: 'This lot cannot be released.', grave: true },
    disposition === 'Released' &&
      openCount > 0 && {
        title: 'Exception after release',
        text: 'An exception joined the record after the lot was released, and nobody has signed it off.',
        grave: true,
      },
    demo && { title: 'Demo data', text: 'The demo made this batch in virtual time. No lot exists.', grave: false },
    unapproved > 0 && {
      title: 'Unapproved',
      text: `${unapproved} of its ${versions.length} versions had no approval when the batch was created. Such a batch runs on simulated units only.`,
      grave: false,
    },
    endState === null && {
      title: 'Not final',
      text: 'The batch has not ended, so its record will grow.',
      grave: false,
    },
  ].flatMap((caution) => caution || []);
}

const CONTROL = { simulated: 'simulated', direct: 'real', edge: 'real, behind an edge runtime' };

function unitsOf({ elements }: BatchRecord): string | null {
  const units = elements.flatMap(({ unit, control }) => (control ? `${unit} (${CONTROL[control]})` : []));
  return [...new Set(units)].join(', ') || null;
}

function factsOf(record: BatchRecord): RecordLayout['facts'] {
  const { decision, exceptionCount, openCount } = record;
  const facts: RecordLayout['facts'] = [
    ['Lot', record.lotId],
    ['Batch', record.id],
    ['Recipe', `${record.recipe}, version ${record.recipeVersion}`],
    ['Job order', record.jobOrderId && `${record.jobOrderId} in ${record.scope}`],
    ['Units', unitsOf(record)],
    ['Created', time(record.createdAt)],
    ['Created by', record.createdBy],
    ['State', record.endState ?? record.state],
    ['Ended', time(record.endedAt)],
    ['Exceptions', exceptionCount === 0 ? 'None' : `${exceptionCount - openCount} of ${exceptionCount} signed off`],
    ['Disposition', record.disposition],
    ['Decided by', decision && signed(decision.signature)],
    ['Comment', decision?.comment || null],
    [
      'Journal',
      `${record.journalEntries} entries; the chain ${record.chainFaults.length > 0 ? 'is broken' : 'verifies'}`,
    ],
    ['Journal head', record.journalHead],
    ['Generated', time(record.generatedAt)],
  ];
  return facts.filter(([, value]) => value !== null);
}

function gapRow({ from, to, seconds, path, dwells, verdict, open }: RuledGap): Cell[] {
  const steps = dwells.map(
    ({ step, beforeSeconds, afterSeconds }) => `${step}: ${beforeSeconds} s to ${afterSeconds} s`,
  );
  return [time(from), time(to), seconds ?? 'Unknown', place(path), steps.join('\n'), verdict, open ? 'Open' : 'Closed'];
}

function reviewSections({ exceptions }: BatchRecord): Section[] {
  const gaps = exceptions.flatMap(({ gap }) => gap ?? []);
  return [
    {
      title: 'Exceptions',
      columns: { Time: TIME, Element: 2.4, Kind: 1.6, What: 4.6, Comment: 3, 'Signed off': SIGNATURE },
      rows: exceptions.map(({ at, path, kind, text, signOff }) => [
        time(at),
        place(path),
        kind,
        text,
        signOff?.comment ?? null,
        signOff ? signed(signOff.signature) : 'Not signed off',
      ]),
    },
    {
      title: 'Control gaps',
      columns: { From: TIME, To: TIME, Seconds: 1.4, Element: 3, 'Dwell before and after': 5, Verdict: 2, Review: 1.4 },
      rows: gaps.map(gapRow),
    },
    {
      title: 'Rulings on control gaps',
      columns: { 'Gap from': TIME, Ruling: 1.6, Comment: 8, Signature: SIGNATURE },
      rows: gaps.flatMap(({ from, rulings }) =>
        rulings.map(({ ruling, comment, signature }) => [time(from), ruling, comment, signed(signature)]),
      ),
    },
  ];
}

function valueSections({ versions, parameters, outputs }: BatchRecord): Section[] {
  return [
    {
      title: 'Versions',
      columns: { Kind: 3, Name: 4, Version: 1.2, 'When created': 2, Approval: 6 },
      rows: versions.map(({ kind, name, version, approved, signature }) => [
        kind,
        name,
        version,
        approved ? 'Approved' : 'Unapproved',
        signed(signature),
      ]),
    },
    {
      title: 'Parameters',
      columns: { Element: 5, Parameter: 4, Value: 3, Unit: 1.5, Actual: 3, 'Unit of actual': 1.8 },
      rows: parameters.map(({ path, name, value, unit = null, actual }) => [
        place(path),
        name,
        withoutNoise(value),
        unit,
        actual ? withoutNoise(actual.value) : null,
        actual?.unit ?? null,
      ]),
    },
    {
      title: 'Outputs',
      columns: { Element: 5, Output: 4, Value: 3, Unit: 1.5, 'Phase ended': 4.8 },
      rows: outputs.map(({ path, name, value, unit = null, at }) => [path, name, withoutNoise(value), unit, time(at)]),
    },
  ];
}

function courseSections({ prompts, results, alarms, elements, timeline }: BatchRecord): Section[] {
  return [
    {
      title: 'Prompts',
      columns: { Asked: TIME, Element: 2.8, Prompt: 5, Answer: 2.4, Unit: 1, Signatures: SIGNATURE },
      rows: prompts.map(({ at, path, text, answer }) => [
        time(at),
        place(path),
        text,
        answer?.value === true ? 'Acknowledged' : (answer?.value ?? null),
        answer?.unit ?? null,
        answer ? signed(answer.signature, answer.countersignature) : 'Not answered',
      ]),
    },
    {
      title: 'Results',
      columns: { Time: TIME, Element: 3, Result: 2.2, Value: 1.5, Unit: 1.2, From: 2.4, Provenance: 5 },
      rows: results.map(({ at, path, used, name, value, unit = null, actor, provenance }) => [
        time(at),
        used ? place(path) : 'Sent early, and kept',
        name,
        value,
        unit,
        actor,
        provenanceLines(provenance ?? {}).join('\n') || 'None given',
      ]),
    },
    {
      title: 'Alarms',
      columns: { Raised: TIME, Element: 2.4, Priority: 1.2, Alarm: 5, Cleared: TIME, Acknowledged: TIME, By: 1.6 },
      rows: alarms.map(({ raisedAt, path, priority, text, clearedAt, acknowledgedAt, acknowledgedBy }) => [
        time(raisedAt),
        place(path),
        priority,
        text,
        time(clearedAt),
        time(acknowledgedAt),
        acknowledgedBy,
      ]),
    },
    {
      title: 'Elements',
      columns: { Element: 4, Level: 1.9, Template: 3, Unit: 2, Started: TIME, Ended: TIME, State: 1.5 },
      rows: elements.map(({ path, level, template, unit, startedAt, endedAt, state }) => [
        path,
        level,
        template,
        unit,
        time(startedAt),
        time(endedAt),
        state,
      ]),
    },
    {
      title: 'Timeline',
      columns: { Entry: 0.9, Time: TIME, Element: 3.4, Type: 1.5, What: 5.6, Signature: 3.4 },
      rows: timeline.map(({ seq, at, path, type, text, signature, edge }) => [
        seq,
        time(edge?.at ?? at),
        place(path),
        type,
        edge ? `Edge runtime ${edge.name}, on ${edge.unit}: ${text}` : text,
        signed(signature),
      ]),
    },
  ];
}

export function layOutRecord(record: BatchRecord): RecordLayout {
  return {
    title: `Batch record of lot ${record.lotId}`,
    cautions: cautionsOf(record),
    facts: factsOf(record),
    sections: [...reviewSections(record), ...valueSections(record), ...courseSections(record)],
  };
}

/** A cell for a medium that has only text and numbers. */
export function plainCell(cell: Cell, showTime: (at: string) => string): string | number {
  if (cell === null) return '';
  if (typeof cell === 'boolean') return cell ? 'TRUE' : 'FALSE';
  if (typeof cell !== 'object') return cell;
  if ('time' in cell) return showTime(cell.time);
  return cell.signatures
    .map(({ fullName, user, at, meaning }) => `${fullName} (${user}) · ${showTime(at)} · ${meaning}`)
    .join('\n');
}
