import { LIMITS } from '../../engine/limits.ts';
import type { BatchRecord } from '../protocol/index.ts';
import { layOutRecord, plainCell, type Cell, type RecordLayout } from '../protocol/record-layout.ts';
import { Sheets, type Box, type Style } from './sheets.ts';

const BODY: Style = { size: 7.5, colour: '#1a1d21' };
const MUTED: Style = { ...BODY, colour: '#565d66' };
const HEADING: Style = { ...MUTED, bold: true, fill: '#eef0f3' };
const FACT: Style = { ...BODY, size: 8.5 };
/** A section's title, its headings and a first row. */
const SECTION_START = 90;
const LINE_CHARACTERS = 100;

function alone(text: string, style: Style): Box[] {
  return [{ text, share: 1, style }];
}

/** As `2026-01-31 14:05:09 GMT+1`, which reads the same in every country. */
function timeFormat(timeZone: string | undefined): (at: string) => string {
  const clock = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  const zone = new Intl.DateTimeFormat('en-GB', { timeZone, timeZoneName: 'short' });
  return (at) => `${clock.format(new Date(at))} ${zone.formatToParts(new Date(at)).at(-1)?.value}`;
}

/** A journal that flooded would take hours to print, so its timeline is cut, and says so. No signed entry is left out. */
export function layOutForPrint(record: BatchRecord): RecordLayout {
  let lines = 0;
  const timeline = record.timeline.filter(({ text, signature }) => {
    lines += Math.ceil(text.length / LINE_CHARACTERS) || 1;
    return signature !== undefined || lines <= LIMITS.timelineLinesPerPdf;
  });
  const layout = layOutRecord({ ...record, timeline });
  const omitted = record.timeline.length - timeline.length;
  const text = `A PDF has ${LIMITS.timelineLinesPerPdf} lines of it. The page, the CSV and the JSON have its other ${omitted} entries.`;
  if (omitted > 0) layout.cautions.push({ title: 'Timeline cut short', text, grave: false });
  return layout;
}

/** Times are in the server's zone unless another is given. */
export function recordPdf(layout: RecordLayout, journalHead: string, timeZone?: string): Promise<Buffer> {
  const { title, cautions, facts, sections } = layout;
  const showTime = timeFormat(timeZone);
  const show = (cell: Cell = null): string => String(plainCell(cell, showTime));
  const sheets = new Sheets(title);
  sheets.row(alone(title, { ...BODY, size: 17, bold: true }));
  for (const { title, text, grave } of cautions) {
    const style = { ...FACT, fill: grave ? '#fbdcd9' : '#fdf1d3' };
    sheets.space(3);
    sheets.row([
      { text: title, share: 1, style: { ...style, bold: true } },
      { text, share: 6, style },
    ]);
  }
  sheets.space(6);
  sheets.table(
    null,
    facts.map(([label, value]) => [
      { text: label, share: 1, style: { ...FACT, colour: MUTED.colour } },
      { text: show(value), share: 6, style: FACT },
    ]),
  );
  for (const { title, columns, rows } of sections) {
    sheets.space(10, SECTION_START);
    sheets.row(alone(title, { ...BODY, size: 11, bold: true }));
    if (rows.length === 0) sheets.row(alone('None', MUTED));
    else
      sheets.table(
        Object.entries(columns).map(([text, share]) => ({ text, share, style: HEADING })),
        rows.map((row) =>
          Object.values(columns).map((share, index) => ({ text: show(row[index]), share, style: BODY })),
        ),
      );
  }
  // A page that is seen alone still says whose it is and how far it can be trusted.
  const footer = [title, ...cautions.map((caution) => caution.title), `Journal head ${journalHead}`];
  return sheets.finish(footer.join(' · '), { ...MUTED, size: 6.5 });
}
