import { holdsDocuments } from '../../../engine/documents/load.ts';
import { LIMITS } from '../../../engine/limits.ts';

export interface ReadFiles {
  texts: { file: string; text: string }[];
  /** A sentence for each file that gave nothing. */
  refusals: string[];
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/yaml' }));
  Object.assign(document.createElement('a'), { href, download: `${name}.yaml` }).click();
  URL.revokeObjectURL(href);
}

async function readText(file: File): Promise<{ text: string } | { refusal: string }> {
  if (file.size > LIMITS.documentBytes)
    return { refusal: `is over the limit of ${LIMITS.documentBytes / 2 ** 20} MB. Split it into smaller files` };
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return { refusal: 'cannot be read. If it is a folder, choose the files in it' };
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return holdsDocuments(text) ? { text } : { refusal: 'holds no document' };
  } catch {
    return { refusal: 'is not UTF-8 text. Save it as UTF-8' };
  }
}

export async function readFiles(files: readonly File[]): Promise<ReadFiles> {
  const read: ReadFiles = { texts: [], refusals: [] };
  for (const file of files) {
    const outcome = await readText(file);
    if ('text' in outcome) read.texts.push({ file: file.name, text: outcome.text });
    else read.refusals.push(`${file.name} ${outcome.refusal}.`);
  }
  return read;
}
