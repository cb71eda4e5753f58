import { createReadStream } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { holdsDocuments } from '../../engine/documents/load.ts';
import { LIMITS } from '../../engine/limits.ts';

const DOCUMENT_FILE = /\.(?:ya?ml|json)$/i;
/** What a folder of documents also holds once the product is installed in it, or its schema is saved there. */
const TOOL_FILE = /^\.|^(?:node_modules|package\.json|package-lock\.json)$|\.schema\.json$/;

const REASONS = new Map([
  ['ENOENT', 'there is no such file or folder'],
  ['ENOTDIR', 'there is no such file or folder'],
  ['EACCES', 'permission to read it is denied'],
  ['ERR_ENCODING_INVALID_ENCODED_DATA', 'it is not UTF-8 text; save it as UTF-8'],
]);

/** Reads the files named, and the YAML and JSON files in the folders named, each once. */
export async function readFiles(paths: string[]): Promise<{ file: string; text: string }[]> {
  const files: { file: string; text: string }[] = [];
  const seen = new Set<string>();
  const visit = async (path: string, named: boolean): Promise<void> => {
    const wanted = named || DOCUMENT_FILE.test(path);
    const entry = await stat(path).catch((error: unknown) => (wanted ? cannotRead(path, error) : undefined));
    if (!entry || !(entry.isDirectory() || wanted)) return;
    // A pipe, such as /dev/stdin, has no real path.
    const identity = entry.isFile() || entry.isDirectory() ? await realpath(path) : path;
    if (seen.has(identity)) return;
    seen.add(identity);
    if (entry.isDirectory()) {
      const names = await readdir(path).catch((error: unknown) => cannotRead(path, error));
      for (const name of names.sort()) if (!TOOL_FILE.test(name)) await visit(join(path, name), false);
    } else {
      files.push({ file: path, text: await readText(path).catch((error: unknown) => cannotRead(path, error)) });
    }
  };
  for (const path of paths) await visit(path, true);
  if (!files.some(({ text }) => holdsDocuments(text))) {
    throw new Error(`No documents in ${paths.join(', ')}: they are read from .yaml, .yml and .json files`);
  }
  return files;
}

/** Of a file that is too large, enough to be refused as that. The cut may fall within a character. */
export async function readText(path: string): Promise<string> {
  const bytes = await buffer(createReadStream(path, { end: LIMITS.fileBytes + 8 }));
  return new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: bytes.length > LIMITS.fileBytes });
}

export function cannotRead(path: string, error: unknown): never {
  const code = error instanceof Error && 'code' in error ? String(error.code) : '';
  const reason = REASONS.get(code) ?? (error instanceof Error ? error.message : String(error));
  throw new Error(`Cannot read ${path}: ${reason}`, { cause: error });
}
