import { extname, join } from 'node:path';
import type { AdmittedDocument } from '../../engine/admission/index.ts';
import type { Document } from '../../engine/documents/model.ts';
import { barToExport, exportFormats, exportPlcopen, exportSvg, type ExportFormat } from '../../engine/plcopen/index.ts';
import { admitFiles } from './admit-files.ts';
import { readFiles } from './read-files.ts';
import { printable } from './render-problem.ts';
import { writeNewFiles } from './write-files.ts';

export interface ExportFlags {
  out?: string;
  format?: string;
  name?: string;
}

const WANTED = { xml: 'phase', svg: 'document with a chart' };

function formatNamed(word: string): ExportFormat | undefined {
  return (['xml', 'svg'] as const).find((format) => format === word.toLowerCase());
}

function readable({ document, problems, file }: AdmittedDocument): Document {
  const fault = barToExport(document, problems);
  if (document && !fault) return document;
  throw new Error(printable(`Cannot export ${file}:${fault?.line}: ${fault?.message}`));
}

/** `phaseline export`. An `out` that ends in .xml or .svg is the one file to write, and any other a folder. */
export async function exportFiles(paths: string[], { out, name, ...flags }: ExportFlags): Promise<void> {
  const ending = formatNamed(extname(out ?? '').slice(1));
  const format = formatNamed(flags.format ?? ending ?? 'xml');
  if (!format) throw new Error(`--format must be xml or svg, not ${flags.format}`);
  if (ending && ending !== format) throw new Error(`--format is ${format}, but --out names a .${ending} file`);

  const { documents, problems } = await admitFiles(await readFiles(paths));
  if (documents.length === 0 && problems[0]) throw new Error(problems[0].message);
  const named = documents.filter((each) => name === undefined || each.name === name);
  const chosen = named
    .map((each) => ({ ...each, document: readable(each) }))
    .filter(({ document }) => exportFormats(document).includes(format));
  const [first, second] = chosen;
  if (!first)
    throw new Error(
      `There is no ${WANTED[format]}${name === undefined ? '' : ` named ${name}`} in ${paths.join(', ')}`,
    );
  if (second && (out === undefined || ending))
    throw new Error(
      `There are ${chosen.length} documents to export. Choose one with --name, or give a folder with --out`,
    );

  const files = new Map<string, string>();
  const taken = new Set<string>();
  for (const { document, text, file } of chosen) {
    const written = format === 'xml' ? exportPlcopen(text, new Date().toISOString()) : exportSvg(document);
    const own = document.metadata.name;
    if (!written.ok) throw new Error(printable(`Cannot export ${own} in ${file}. ${written.message}`));
    if (out === undefined) return void process.stdout.write(written.value);
    // Documents of two kinds may share a name, and some file systems ignore letter case.
    const stem = [own, `${own}.${document.kind}`].find((each) => !taken.has(each.toLowerCase()));
    if (stem === undefined) throw new Error(`Several documents are named ${own}, so nothing was written`);
    taken.add(stem.toLowerCase());
    files.set(ending ? out : join(out, `${stem}.${format}`), written.value);
  }
  await writeNewFiles(files);
  for (const file of files.keys()) console.log(`Wrote ${file}`);
  const others = named.length - chosen.length;
  if (others > 0)
    console.log(`Left out ${others} of ${named.length} documents: ${format.toUpperCase()} is for a ${WANTED[format]}`);
}
