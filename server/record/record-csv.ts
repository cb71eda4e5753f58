import { plainCell, type Cell, type RecordLayout } from '../protocol/record-layout.ts';
import { toCsv } from './csv.ts';

/** The tables one below another, each under its own headings. The first column names the table, to filter by. */
export function recordCsv({ cautions, facts, sections }: RecordLayout): string {
  const rows: Cell[][] = [
    ['Section', 'Item', 'Value'],
    ...cautions.map(({ title, text }) => ['Caution', title, text]),
    ...facts.map((fact) => ['Summary', ...fact]),
    ...sections.flatMap(({ title, columns, rows }) => [
      ['Section', ...Object.keys(columns)],
      ...rows.map((row) => [title, ...row]),
    ]),
  ];
  // Strict readers refuse rows of different lengths.
  const length = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  return toCsv(rows.map((row) => Array.from({ length }, (_, column) => plainCell(row[column] ?? null, (at) => at))));
}
