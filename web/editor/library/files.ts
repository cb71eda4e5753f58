import { holdsDocuments } from '../../../engine/documents/load.ts';
import { listOf } from '../../../engine/documents/spelling.ts';
import { LIMITS } from '../../../engine/limits.ts';

export interface ReadFiles {
  /** `converted` is for a draft that was made from PLCopen XML. */
  texts: { file: string; text: string; converted?: boolean }[];
  /** A sentence for each file that gave nothing. */
  refusals: string[];
  /** A sentence for each XML file that has more than charts. */
  omissions: string[];
}

const MEDIA_TYPES = { yaml: 'application/yaml', xml: 'application/xml', svg: 'image/svg+xml' };

export function download(name: string, text: string, format: keyof typeof MEDIA_TYPES = 'yaml'): void {
  const href = URL.createObjectURL(new Blob([text], { type: MEDIA_TYPES[format] }));
  Object.assign(document.createElement('a'), { href, download: `${name}.${format}` }).click();
  URL.revokeObjectURL(href);
}

async function readText(file: File, limit: number): Promise<{ text: string } | { refusal: string }> {
  if (file.size > limit) return { refusal: `is over the limit of ${limit / 2 ** 20} MB. Split it into smaller files` };
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return { refusal: 'cannot be read. If it is a folder, choose the files in it' };
  try {
    return { text: new TextDecoder('utf-8', { fatal: true }).decode(bytes) };
  } catch {
    return { refusal: 'is not UTF-8 text. Save it as UTF-8' };
  }
}

async function convert(file: string, xml: string, read: ReadFiles): Promise<void> {
  const { importPlcopen } = await import('../../../engine/plcopen/index.ts');
  const imported = importPlcopen(xml);
  if (!imported.ok) return void read.refusals.push(`${file} cannot be imported. ${imported.message}.`);
  const { charts, skipped } = imported.value;
  for (const { text } of charts) read.texts.push({ file, text, converted: true });
  if (skipped.length > 0) read.omissions.push(`Not imported from ${file}: ${listOf(skipped, 'and')}.`);
}

export async function readFiles(files: readonly File[]): Promise<ReadFiles> {
  const read: ReadFiles = { texts: [], refusals: [], omissions: [] };
  for (const file of files) {
    const isXml = /\.xml$/i.test(file.name);
    const outcome = await readText(file, isXml ? LIMITS.xmlBytes : LIMITS.documentBytes);
    if ('refusal' in outcome) read.refusals.push(`${file.name} ${outcome.refusal}.`);
    else if (isXml) await convert(file.name, outcome.text, read);
    else if (holdsDocuments(outcome.text)) read.texts.push({ file: file.name, text: outcome.text });
    else read.refusals.push(`${file.name} holds no document.`);
  }
  return read;
}
