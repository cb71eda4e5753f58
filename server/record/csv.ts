import { stringify } from 'csv-stringify/sync';

/** For a spreadsheet: the byte order mark tells it the encoding, and an apostrophe keeps a text from being a formula. */
export function toCsv(rows: (string | number | boolean | null)[][]): string {
  return stringify(rows, {
    bom: true,
    escape_formulas: true,
    record_delimiter: 'windows',
    quoted_match: /[\r\n;\t]/,
    cast: { boolean: (value) => (value ? 'TRUE' : 'FALSE') },
  });
}
