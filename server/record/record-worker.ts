/** Reads and lays out batch records, away from the thread that scans. They cross as bytes, which are cheap to receive. */
import { layOutRecord } from '../protocol/record-layout.ts';
import type { Place } from '../store/place.ts';
import { readSnapshot } from '../store/snapshot.ts';
import { recordCsv } from './record-csv.ts';
import { recordOf } from './record.ts';

export interface RecordTask {
  place: Place;
  batch: string;
  nowMs: number;
  format: 'json' | 'csv' | 'pdf';
  timeZone?: string;
}

export async function exportRecord({ place, batch, nowMs, format, timeZone }: RecordTask): Promise<Uint8Array> {
  const record = await readSnapshot(place, (db) => recordOf(db, batch, nowMs));
  if (format === 'json') return Buffer.from(JSON.stringify(record));
  if (format === 'csv') return Buffer.from(recordCsv(layOutRecord(record)));
  const { layOutForPrint, recordPdf } = await import('./record-pdf.ts');
  return recordPdf(layOutForPrint(record), record.journalHead, timeZone);
}
