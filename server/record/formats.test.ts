import { parse } from 'csv-parse/sync';
import { extractText } from 'unpdf';
import { expect, test } from 'vitest';
import type { Cell, RecordLayout } from '../protocol/record-layout.ts';
import { recordCsv } from './record-csv.ts';
import { recordPdf } from './record-pdf.ts';

function layoutOf(cells: Cell[]): RecordLayout {
  const sections = [{ title: 'Notes', columns: { Note: 1 }, rows: cells.map((cell) => [cell]) }];
  return { title: 'Lot 1', cautions: [{ title: 'Demo data', text: '', grave: false }], facts: [], sections };
}

async function pagesOf(cells: Cell[], timeZone = 'UTC'): Promise<string[]> {
  return (await extractText(new Uint8Array(await recordPdf(layoutOf(cells), 'abc', timeZone)))).text;
}

test('in the CSV a formula is text, and a negative number is a number', () => {
  const csv = recordCsv(layoutOf(['=1+1', '-2+3', '@A1', -2.5, 'a,"b"\nc', 'größe 温度', false]));
  const rows: string[][] = parse(csv, { bom: true });
  expect(rows.filter(([section]) => section === 'Notes').map(([, note]) => note)).toEqual([
    "'=1+1",
    "'-2+3",
    "'@A1",
    '-2.5',
    'a,"b"\nc',
    'größe 温度',
    'FALSE',
  ]);
});

test('the PDF keeps every character, and spells those that no font has', async () => {
  const texts = [
    '<script>',
    '=1+1',
    'größe 温度',
    'a -> b 1/2 (x) \\',
    'Łódź Ωμέγα Партия',
    '5 mS ≤ 20 °C',
    'タンク 온도',
  ];
  const [page = ''] = await pagesOf([...texts, 'ก\u202e\u0000!']);
  expect(page.split('\n')).toEqual(expect.arrayContaining([...texts, '[U+0E01][U+202E][U+0000]!']));
});

test('a text longer than a page goes on over the next, and each page says whose it is', async () => {
  const pages = await pagesOf(['7'.repeat(20_000)]);
  expect(pages.join('').replaceAll(/[^7]/g, '')).toHaveLength(20_000);
  expect(pages.length).toBeGreaterThan(1);
  for (const [index, page] of pages.entries()) {
    expect(page).toContain('Lot 1 · Demo data · Journal head abc');
    expect(page).toContain(`Page ${index + 1} of ${pages.length}`);
  }
});

test("the PDF's times are in the zone that was asked for, which is named", async () => {
  const [page] = await pagesOf([{ time: '2026-01-31T23:05:09.000Z' }], 'Asia/Tokyo');
  expect(page).toContain('2026-02-01 08:05:09 GMT+9');
});
